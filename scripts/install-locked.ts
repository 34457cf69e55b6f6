// For tools that few runs need, and that so have a package.json of their own.
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { readText } from "../src/vault/files.ts";

/** Installs what the folder's lock file names, unless that is there already. */
export function installLocked(folder: string): void {
  const lock = readFileSync(join(folder, "package-lock.json"), "utf8");
  const installedLock = join(folder, "node_modules", ".installed-lock.json");
  if (readText(installedLock) === lock) return;
  const args = ["ci", "--ignore-scripts", "--no-audit", "--no-fund"];
  execFileSync("npm", args, { cwd: folder, stdio: ["ignore", "ignore", "inherit"] });
  writeFileSync(installedLock, lock);
}
