// What an agent may do to the files that come with a skill. They wait beside its draft until a person approves.

import { remove, write } from "../../vault-schema/change.ts";
import type { Draft } from "../../vault-schema/contents.ts";
import { attachmentsFolder } from "../../vault-schema/layout.ts";
import { clashWith, filesOf, pathInSkill } from "../../vault-schema/skill-file-path.ts";
import { UserError } from "../../vault-schema/user-error.ts";
import { unknownName } from "../lookup/unknown-name.ts";
import { received } from "../redact/agent-text.ts";
import { findSecrets } from "../redact/find-secrets.ts";
import { isMarkdown, withoutAsides } from "../text/asides.ts";
import { withAsidesOf } from "../text/restore-asides.ts";
import { readText } from "../vault/files.ts";
import { refuseLinks } from "../vault/links.ts";
import type { Vault } from "../vault/vault.ts";
import { applyPatch, type Patch, type Request, refuseDropping, rework } from "./manage-skill.ts";
import type { TargetDraft } from "./target-draft.ts";

const MAX_FILES = 50;

/** Where the file goes beside the draft. No link may lie on the way there, or on the way into the skill. */
function confined(vault: Vault, { draft, skill }: TargetDraft, file: string): string {
  const path = `${attachmentsFolder(draft.path)}/${file}`;
  refuseLinks(vault, path);
  if (skill) refuseLinks(vault, `${skill.folder}/${file}`);
  return path;
}

function changeFile(
  vault: Vault,
  request: Request,
  given: string,
  change: (current?: string) => string,
): Promise<Draft> {
  const file = pathInSkill(given);
  return rework(vault, request, (target) => {
    const [path, files] = [confined(vault, target, file), filesOf(target)];
    const clash = clashWith(file, [...files.keys()]);
    if (clash) throw new UserError(`${file} cannot lie beside ${clash}; choose another path`);
    const current = files.get(file);
    if (!current && files.size >= MAX_FILES) throw new UserError(`a skill holds at most ${MAX_FILES} files`);
    const saved = current && readText(vault.dir, current);
    const text = saved && isMarkdown(file) ? withAsidesOf(saved, change(withoutAsides(saved))) : change(saved);
    const [secret] = findSecrets(text);
    if (secret) throw new UserError(`line ${secret.line} of ${file} would hold a secret (${secret.kind})`);
    refuseDropping(vault, path, text);
    return {
      reason: `an agent wrote \`${file}\``,
      fields: { removes: target.draft.removes.filter((removed) => removed !== file) },
      changes: [write(path, text, text.startsWith("#!") ? "executable" : undefined)],
    };
  });
}

export function writeSkillFile(vault: Vault, request: Request, file: string, content: string): Promise<Draft> {
  return changeFile(vault, request, file, (current) => received(content, current));
}

export function patchSkillFile(vault: Vault, request: Request, file: string, patch: Patch): Promise<Draft> {
  return changeFile(vault, request, file, (current) => {
    if (current === undefined) throw new UserError(`${request.name} has no file ${file}; create it with write_file`);
    return applyPatch(current, patch);
  });
}

export function removeSkillFile(vault: Vault, request: Request, given: string): Promise<Draft> {
  const file = pathInSkill(given);
  return rework(vault, request, (target) => {
    const { draft, skill } = target;
    const [path, files] = [confined(vault, target, file), filesOf(target)];
    if (!files.has(file)) throw unknownName("file", file, [...files.keys()]);
    refuseDropping(vault, path, "");
    const isLive = filesOf({ skill }).has(file);
    return {
      reason: `an agent removed \`${file}\``,
      fields: isLive ? { removes: [...new Set([...draft.removes, file])] } : {},
      changes: draft.files.includes(path) ? [remove(path)] : [],
    };
  });
}
