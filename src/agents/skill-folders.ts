// Where the hosts look for skills, and what lies there that Wellworn did not put there.
import { existsSync, readdirSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { join, sep } from "node:path";
import { SKILL_FILE } from "../../vault-schema/layout.ts";

export function userSkillFolders(): string[] {
  const { CLAUDE_CONFIG_DIR, CODEX_HOME, GEMINI_CLI_HOME, XDG_CONFIG_HOME } = process.env;
  const home = homedir();
  return [
    CLAUDE_CONFIG_DIR || join(home, ".claude"),
    join(home, ".agents"),
    CODEX_HOME || join(home, ".codex"),
    join(GEMINI_CLI_HOME || home, ".gemini"),
    join(XDG_CONFIG_HOME || join(home, ".config"), "opencode"),
  ].map((folder) => join(folder, "skills"));
}

export function projectSkillFolders(root: string): string[] {
  return [".claude", ".agents", ".codex", ".gemini", ".opencode"].map((folder) => join(root, folder, "skills"));
}

function entriesOf(folder: string): string[] {
  try {
    return readdirSync(folder).sort();
  } catch {
    // A folder that is missing, or closed to us, holds no skill that a host could load for this person either.
    return [];
  }
}

/** The SKILL.md of each skill in these folders, without Wellworn's own links. */
export function installedSkillFiles(folders: string[]): string[] {
  return folders
    .flatMap((folder) => entriesOf(folder).map((name) => join(folder, name, SKILL_FILE)))
    .filter((file) => existsSync(file) && !realpathSync(file).includes(`${sep}.live${sep}`));
}
