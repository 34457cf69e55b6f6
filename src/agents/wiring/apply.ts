import { lstatSync, realpathSync, rmSync } from "node:fs";
import { dirname } from "node:path";
import { UserError } from "../../../vault-schema/user-error.ts";
import { readText, replaceFile } from "../../vault/files.ts";
import type { MachineRecord } from "../connections.ts";
import { createFolder } from "../links/created-folders.ts";
import { backupPath, type FileChange } from "./plan.ts";

/** Hosts keep keys in these files. */
const PRIVATE = 0o600;

export function applyChange(record: MachineRecord, { path, before, after, backup }: FileChange): void {
  // A running host saves its settings at any moment.
  if (readText(path) !== before) throw new UserError(`${path} was saved just now, and is left as it is; try again`);
  if (before === undefined) {
    createFolder(record, dirname(path));
    rmSync(backupPath(path), { force: true });
    replaceFile(path, after ?? "", PRIVATE);
    return;
  }
  if (backup === "make") replaceFile(backupPath(path), before, PRIVATE);
  if (after !== undefined) replaceFile(path, after, PRIVATE);
  else rmSync(lstatSync(path).isSymbolicLink() ? realpathSync(path) : path);
  if (backup === "drop") rmSync(backupPath(path), { force: true });
}
