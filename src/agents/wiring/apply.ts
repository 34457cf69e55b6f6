import { chmodSync, copyFileSync, lstatSync, realpathSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { writeAtomic } from "../../vault/files.ts";
import type { MachineRecord } from "../connections.ts";
import { createFolder } from "../links/created-folders.ts";
import { backupPath, type FileChange } from "./plan.ts";

/** Through a link, and with the permissions that the file had. */
function overwrite(path: string, text: string): void {
  const real = realpathSync(path);
  const mode = statSync(real).mode & 0o777;
  writeAtomic(real, text, { mode });
  chmodSync(real, mode);
}

export function applyChange(record: MachineRecord, { path, before, after, backup }: FileChange): void {
  if (before === undefined) {
    createFolder(record, dirname(path));
    rmSync(backupPath(path), { force: true });
    // Hosts go on to keep keys in these files.
    writeFileSync(path, after ?? "", { mode: 0o600 });
    return;
  }
  if (backup === "make") copyFileSync(path, backupPath(path));
  if (after !== undefined) overwrite(path, after);
  else rmSync(lstatSync(path).isSymbolicLink() ? realpathSync(path) : path);
  if (backup === "drop") rmSync(backupPath(path), { force: true });
}
