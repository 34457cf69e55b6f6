// What the last check found on this machine, kept so that a session can name a stale skill without checking.
import { hasState, type Located, readJson, statePath, writeJson } from "../../vault/machine-state.ts";

export interface StaleSkill {
  name: string;
  projects: string[];
  reasons: string[];
}

type Stored = StaleSkill & { since: number };

export function stalePath(vault: Located): string {
  return statePath(vault, "stale.json");
}

export function readStale(vault: Located): Stored[] {
  const stored = readJson<Stored[]>(stalePath(vault));
  return Array.isArray(stored) ? stored : [];
}

/** A skill is news again, with a new `since`, once it has been mended in between or lacks something more. */
export function recordStale(vault: Located, stale: StaleSkill[]): void {
  if (!hasState(vault)) return;
  const before = readStale(vault);
  const since = ({ name, reasons }: StaleSkill): number =>
    before.find((old) => old.name === name && reasons.every((reason) => old.reasons.includes(reason)))?.since ??
    Date.now();
  writeJson(
    stalePath(vault),
    stale.map((skill) => ({ ...skill, since: since(skill) })),
  );
}
