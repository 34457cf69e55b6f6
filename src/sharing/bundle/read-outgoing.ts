// Skills as they leave the vault, in a bundle, a pull request or a public site.

import { realpathSync } from "node:fs";
import { join } from "node:path";
import { memoize, once } from "es-toolkit/function";
import type { Contents, Skill } from "../../../vault-schema/contents.ts";
import { EVIDENCE_FILE } from "../../../vault-schema/layout.ts";
import { UserError } from "../../../vault-schema/user-error.ts";
import { ifPresent, readText } from "../../vault/files.ts";
import { tryGit } from "../../vault/git.ts";
import { isWithin } from "../../vault/is-within.ts";
import { readLog } from "../../vault/log.ts";
import type { Vault } from "../../vault/vault.ts";
import { packedFilesOf } from "../import/inspect.ts";
import type { PackedFile } from "../skill-package.ts";
import type { Format } from "./front-matter.ts";
import { type Outgoing, outgoingSkill } from "./outgoing.ts";
import type { Provenance } from "./scrub.ts";

const ENV_FILE = /\/\.env(?:rc|\.(?!example$|sample$|template$)[^/]+)?$/;

/** The decisions that imported them still hold the skills as they came. */
function importedLines({ dir }: Vault): Set<string> {
  const imports = readLog(dir, { kind: "import", paths: ["drafts"], withLines: true, options: ["--full-history"] });
  return new Set(imports.flatMap(({ addedLines }) => addedLines));
}

/** `id` holds only letters, digits, hyphens and underscores. */
function isInLedger({ dir }: Vault, id: string): boolean {
  return tryGit(dir, ["grep", "--quiet", "-E", `^session: "?${id}`, "--", "ledger"]).ok;
}

function refuseStrayLinks({ dir }: Vault, { folder, files }: Skill): void {
  const root = realpathSync(join(dir, folder));
  const stray = files.find((path) => !isWithin(ifPresent(() => realpathSync(join(dir, path))) ?? root, root));
  if (stray) throw new UserError(`${stray} is a symbolic link that leads out of the skill's folder`);
}

/** Without what is this machine's alone. Throws a UserError if a link would bring in a file from elsewhere. */
export function filesToSend(vault: Vault, skill: Skill): PackedFile[] {
  refuseStrayLinks(vault, skill);
  if (skill.files.length === 0) return [];
  const listing = ["ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--", skill.folder];
  const ignored = tryGit(vault.dir, listing).stdout.toString().split("\0");
  const files = skill.files.filter((path) => !ignored.includes(path) && !ENV_FILE.test(path));
  return packedFilesOf(vault, { ...skill, files });
}

export function provenanceReader(vault: Vault, { skills }: Contents): (skill: Skill) => Provenance {
  const imported = once(() => importedLines(vault));
  const isKnown = memoize((id: string) => isInLedger(vault, id));
  return (skill) => {
    const source = /^source_session: "?([\w-]+)/m.exec(readText(vault.dir, skill.folder, EVIDENCE_FILE) ?? "")?.[1];
    return {
      wasImported: (line) => skill.origin === "imported" && imported().has(line),
      isSkill: (name) => skills.some((other) => other.name === name),
      isSession: (id) => isKnown(id) || (source !== undefined && id.startsWith(source)),
    };
  };
}

/** The function throws a UserError for a skill that must not leave as it is. */
export function packer(vault: Vault, contents: Contents, format: Format): (skill: Skill) => Outgoing {
  const provenanceOf = provenanceReader(vault, contents);
  return (skill) => outgoingSkill({ ...skill, files: filesToSend(vault, skill) }, format, provenanceOf(skill));
}

/** Asks about a skill that has doubts. Where nobody can be asked, the answer is no. */
export type Confirm = (skill: Outgoing) => Promise<boolean>;

/** Throws unless the skill has no doubts, or the person confirms it. `option` is how they do so in advance. */
export async function refuseDoubtful(skill: Outgoing, confirm: Confirm, option: string): Promise<void> {
  if (skill.doubts.length === 0 || (await confirm(skill))) return;
  throw new UserError(`${skill.doubts.join("; ")}. Put a variable in its place, or pass ${option} if it is none`, 2);
}
