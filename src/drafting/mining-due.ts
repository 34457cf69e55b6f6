// A mark that the ledger has turns which the drafts do not count yet.
import { existsSync, rmSync, writeFileSync } from "node:fs";
import { type Located, statePath } from "../vault/machine-state.ts";

const MARK = "mining-due";

export function isMiningDue(vault: Located): boolean {
  return existsSync(statePath(vault, MARK));
}

export function setMiningDue(vault: Located, isDue: boolean): void {
  if (isDue) writeFileSync(statePath(vault, MARK), "");
  else rmSync(statePath(vault, MARK), { force: true });
}
