// Folders that we make outside the vault are noted, so that an uninstall leaves none behind and takes no other.
import { existsSync, mkdirSync, rmdirSync } from "node:fs";
import { dirname } from "node:path";
import type { MachineRecord } from "../connections.ts";

export function createFolder(record: MachineRecord, folder: string): void {
  const missing: string[] = [];
  for (let path = folder; !existsSync(path) && path !== dirname(path); path = dirname(path)) missing.push(path);
  mkdirSync(folder, { recursive: true });
  record.created = [...new Set([...record.created, ...missing])];
}

export function removeEmptyFolders(record: MachineRecord): void {
  for (const folder of record.created.toSorted((a, b) => b.length - a.length)) {
    try {
      rmdirSync(folder);
    } catch {
      // It holds something, or is gone.
    }
  }
  record.created = record.created.filter((folder) => existsSync(folder));
}
