// The sessions that this machine's hooks have seen while session review was on, until each is over.
import { rmSync } from "node:fs";
import { listFiles } from "../vault/files.ts";
import { type Located, readJson, statePath, writeJson } from "../vault/machine-state.ts";
import { fileKey } from "../vault/stamp.ts";

const FOLDER = "open-sessions";
/** Not every host tells when a session ends. */
const OVER_AFTER_MS = 60 * 60 * 1000;

interface OpenSession {
  id: string;
  overAt: number;
}

export function noteSession(vault: Located, id: string, { hasEnded }: { hasEnded: boolean }): void {
  const session: OpenSession = { id, overAt: Date.now() + (hasEnded ? 0 : OVER_AFTER_MS) };
  writeJson(statePath(vault, FOLDER, fileKey(id)), session);
}

/** The ids of those that were over by then. Each is given once. */
export function takeSessionsOver(vault: Located, time: number): string[] {
  return listFiles(statePath(vault), FOLDER).flatMap((name) => {
    const session = readJson<OpenSession>(statePath(vault, name));
    if (session && session.overAt > time) return [];
    rmSync(statePath(vault, name), { force: true });
    return session?.id ?? [];
  });
}
