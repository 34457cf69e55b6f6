// Skills as they leave the vault, in a bundle or a pull request.
import { realpathSync } from "node:fs";
import { join } from "node:path";
import type { Skill } from "../../../vault-schema/contents.ts";
import { EVIDENCE_FILE } from "../../../vault-schema/layout.ts";
import { UserError } from "../../../vault-schema/user-error.ts";
import type { Format } from "../../sharing/bundle/front-matter.ts";
import { type Outgoing, outgoingSkill } from "../../sharing/bundle/outgoing.ts";
import { ifPresent, readText } from "../../vault/files.ts";
import { tryGit } from "../../vault/git.ts";
import { isWithin } from "../../vault/is-within.ts";
import type { Vault } from "../../vault/vault.ts";
import { packedFilesOf } from "./inspect.ts";

/** The decisions that imported them still hold the skills as they came. */
function importedLines({ dir }: Vault): Set<string> {
  const log = ["log", "--format=", "--patch", "--unified=0", "--no-renames", "--full-history", "--grep=^import: "];
  const patch = tryGit(dir, [...log, "HEAD", "--", "drafts"]).stdout.toString();
  return new Set(patch.split(/\r?\n/).flatMap((line) => (line.startsWith("+") ? line.slice(1) : [])));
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

/** The function throws a UserError for a skill that must not leave as it is. */
export function packer(vault: Vault, format: Format): (skill: Skill) => Outgoing {
  let imported: Set<string> | undefined;
  const sessions = new Map<string, boolean>();
  return (skill) => {
    refuseStrayLinks(vault, skill);
    if (skill.origin === "imported") imported ??= importedLines(vault);
    const source = /^source_session: "?([\w-]+)/m.exec(readText(vault.dir, skill.folder, EVIDENCE_FILE) ?? "")?.[1];
    return outgoingSkill({ ...skill, files: packedFilesOf(vault, skill) }, format, {
      wasImported: (line) => skill.origin === "imported" && imported?.has(line) === true,
      isSession(id) {
        if (!sessions.has(id)) sessions.set(id, isInLedger(vault, id));
        return sessions.get(id) === true || (source !== undefined && id.startsWith(source));
      },
    });
  };
}
