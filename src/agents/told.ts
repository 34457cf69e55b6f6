// Which advice the hooks have given in which session. The ledger does not show it, and `report` and trust depend on it.
import { appendFileSync } from "node:fs";
import { readText } from "../vault/files.ts";
import { hasState, type Located, statePath } from "../vault/machine-state.ts";

export interface Told {
  session: string;
  /** Of the skill. */
  name: string;
  /** The `fileKey` of the error whose fix was told. Empty for a handbook that was told at the start. */
  error: string;
}

const FILE = "told.tsv";

export function noteTold(vault: Located, all: Told[]): void {
  if (all.length === 0 || !hasState(vault)) return;
  const rows = all.map(({ session, name, error }) => `${session.replace(/\s/g, "")}\t${name}\t${error}\n`);
  try {
    appendFileSync(statePath(vault, FILE), rows.join(""), { mode: 0o600 });
  } catch {
    // The advice matters more than its count.
  }
}

export function readTold(vault: Located): Told[] {
  const rows = new Set(readText(statePath(vault, FILE))?.split("\n"));
  return [...rows].flatMap((row) => {
    const [session, name, error] = row.split("\t");
    return session && name && error !== undefined ? { session, name, error } : [];
  });
}
