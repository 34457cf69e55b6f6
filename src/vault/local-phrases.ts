// The fingerprints of guessable forgotten strings. They stay on this machine, where neither git nor `sync` sees them.
import type { Tombstone } from "../../vault-schema/tombstone.ts";
import { type Located, readJson, statePath, writeJson } from "./machine-state.ts";

type PrintsById = Record<string, string[]>;

function pathOf(vault: Located): string {
  return statePath(vault, "forgotten.json");
}

export function withLocalPhrases(vault: Located, tombstones: Tombstone[]): Tombstone[] {
  const stored = readJson<PrintsById>(pathOf(vault)) ?? {};
  return tombstones.map((one) => ({
    ...one,
    localPhrases: [...new Set([...(one.localPhrases ?? []), ...(stored[one.id] ?? [])])],
  }));
}

export function saveLocalPhrases(vault: Located, tombstones: Tombstone[]): void {
  const known = withLocalPhrases(vault, tombstones).filter(({ localPhrases }) => localPhrases?.length);
  if (known.length === 0) return;
  const added = Object.fromEntries(known.map(({ id, localPhrases }) => [id, localPhrases]));
  writeJson(pathOf(vault), { ...readJson<PrintsById>(pathOf(vault)), ...added });
}
