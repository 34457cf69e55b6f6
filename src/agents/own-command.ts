// How this program was started, so that a command it prints works when it is copied.

import { existsSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join, relative, sep } from "node:path";
import { posixWord } from "../text/shell-words.ts";
import { isWithin } from "../vault/is-within.ts";
import { vaultDir } from "../vault/vault.ts";

/** The file in `dist/` that hosts run. Its name also tells our hooks from those of other tools. */
export const HOOK_SCRIPT = "wellworn-hook.cjs";

export function shellQuote(word: string): string {
  if (process.platform === "win32") return /^[\w@+=:,./\\-]+$/.test(word) ? word : `"${word}"`;
  return posixWord(word);
}

/** From `~`, if it lies in the home folder. */
export function shownPath(path: string): string {
  return isWithin(path, homedir()) ? join("~", relative(homedir(), path)) : path;
}

/** A path as one word of a command, from `~` where that is safe. */
export function pathWord(path: string): string {
  const isPlain = shellQuote(path) === path && process.platform !== "win32";
  return isPlain ? shownPath(path) : shellQuote(path);
}

/** The program's entry file. Every chunk of the build lies beside it. */
export function ownScript(): string {
  return join(import.meta.dirname, "wellworn.js");
}

export function packageFolder(): string {
  return join(import.meta.dirname, "..");
}

/** npm and npx put `node_modules/.bin` on the PATH only while they run, so that does not count. */
function isOnPath(): boolean {
  const folders = (process.env.PATH ?? "").split(delimiter).filter((folder) => !folder.endsWith(`${sep}.bin`));
  const found = folders.map((folder) => join(folder, "wellworn")).find((file) => existsSync(file));
  return found !== undefined && (process.platform === "win32" || realpathSync(found) === ownScript());
}

/** A whole command line for the person, for the same vault. */
export function ownCommand(vault: { dir: string }, ...args: string[]): string {
  const program = isOnPath() ? "wellworn" : `node ${pathWord(ownScript())}`;
  const where = vault.dir === vaultDir() ? [] : ["--vault", pathWord(vault.dir)];
  return [program, ...args.map(shellQuote), ...where].join(" ");
}
