import { statSync } from "node:fs";

/** Differs once a file has been saved, or a folder has gained or lost an entry. */
export function stampOf(path: string): string {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    return stats ? `${stats.ino} ${stats.size} ${stats.ctimeMs}` : "absent";
  } catch {
    return "closed";
  }
}

/** FNV-1a, for the names of state files. Loading `node:crypto` would cost a hook a tenth of its time. */
export function fileKey(text: string): string {
  let hash = 0xcbf29ce484222325n;
  for (const byte of Buffer.from(text)) hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  return hash.toString(36);
}
