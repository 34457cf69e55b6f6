import { hash } from "node:crypto";

/** The ids of episodes, drafts and decisions. With twelve digits, 100,000 entries collide once in 50,000 vaults. */
export function shortHash(text: string, digits = 12): string {
  return hash("sha256", text).slice(0, digits);
}

/** For the key of a cache. */
export function jsonHash(...values: unknown[]): string {
  return shortHash(JSON.stringify(values), 16);
}
