import { chmodSync, existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { type Change, write } from "../../vault-schema/change.ts";
import { CONFIG } from "../../vault-schema/layout.ts";
import { git, gitFolder, type ObjectFormat, requireGit, tryGit } from "./git.ts";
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

/** SHA-1 unless the person has told git otherwise: not every hosting site takes the other, and a vault cannot change. */
function chosenFormat(dir: string): ObjectFormat {
  const setting = (): string => tryGit(dir, ["config", "init.defaultObjectFormat"], { remote: true }).stdout.toString();
  return (process.env.GIT_DEFAULT_HASH ?? setting()).trim() === "sha256" ? "sha256" : "sha1";
}

export function createRepository(dir: string, format = chosenFormat(dir)): void {
  // Without GIT_WORK_TREE's value in its settings, the vault can be moved or copied. Hooks watch the files of its refs.
  git(dir, ["init", "--quiet", "--template=", "--initial-branch=main", `--object-format=${format}`], {
    env: { GIT_DIR: ".git", GIT_WORK_TREE: ".", GIT_DEFAULT_REF_FORMAT: "files" },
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
