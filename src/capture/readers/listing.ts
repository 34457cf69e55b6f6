import { readdirSync } from "node:fs";

/** Sorted, and empty for a folder that cannot be listed: most people lack most hosts. */
export function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder).sort();
  } catch {
    return [];
  }
}
