import { chmodSync, existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { type Change, write } from "../../vault-schema/change.ts";
import { CONFIG } from "../../vault-schema/layout.ts";
import { git, gitFolder, requireGit } from "./git.ts";
import { OWN_FOLDER } from "./vault.ts";

const IGNORED = `# Derived, and safe to delete
/.cache

# What the hosts link to, with any files that you saved there
/.live

# Editors and file managers
.obsidian/
.trash/
.vscode/
.idea/
.DS_Store
Thumbs.db
desktop.ini
*.sw[a-p]
*.tmp
*.bak
*.orig
*~
.#*
\\#*#
.~lock.*
4913
`;

/** Makes the folder in which the lock lies, and returns it. */
export function claimFolder(dir: string): string {
  const own = join(gitFolder(dir), OWN_FOLDER);
  if (existsSync(own)) return own;
  requireGit();
  mkdirSync(dir, { recursive: true });
  chmodSync(dir, 0o700);
  mkdirSync(own, { recursive: true });
  return own;
}

export function createRepository(dir: string): void {
  // Without GIT_WORK_TREE's value in its settings, the vault can be moved or copied.
  git(dir, ["init", "--quiet", "--template=", "--initial-branch=main", "--object-format=sha1"], {
    env: { GIT_DIR: ".git", GIT_WORK_TREE: "." },
  });
}

/** The files that every vault has, where this one lacks them. */
export async function missingFiles(dir: string): Promise<Change[]> {
  const files: Record<string, () => string | Promise<string>> = {
    [CONFIG]: async () => (await import("../../vault-schema/config-file.ts")).defaultConfig(),
    ".gitignore": () => IGNORED,
    // Bytes stay as they were saved, whatever the person's git does to line ends.
    ".gitattributes": () => "* -text\n",
  };
  const missing = Object.entries(files).filter(([path]) => !existsSync(join(dir, path)));
  return Promise.all(missing.map(async ([path, text]) => write(path, await text())));
}
