// A hook must not disturb a session, so what goes wrong is written here.
import { appendFileSync, statSync, writeFileSync } from "node:fs";
import { timestamp } from "../../vault-schema/time.ts";
import { isMendable } from "../../vault-schema/user-error.ts";
import { readText } from "../vault/files.ts";
import { hasState, type Located, statePath } from "../vault/machine-state.ts";

const MAX_BYTES = 64 * 1024;
const LONGEST_LINE = 1000;

export function logPath(vault: Located): string {
  return statePath(vault, "hooks.log");
}

/** Oldest first, each beginning with its time. */
export function readLog(vault: Located): string[] {
  return (readText(logPath(vault)) ?? "").split("\n").filter(Boolean);
}

export async function logFailure(vault: Located, during: string, error: unknown): Promise<void> {
  try {
    if (!hasState(vault)) return;
    const { redact } = await import("../redact/redact.ts");
    const cause = isMendable(error) ? error.message : String((error instanceof Error && error.stack) || error);
    const line = redact(cause).replace(/\s+/g, " ").slice(0, LONGEST_LINE);
    const path = logPath(vault);
    appendFileSync(path, `${timestamp(Date.now())} ${during}: ${line}\n`, { mode: 0o600 });
    if (statSync(path).size <= MAX_BYTES) return;
    const lines = readLog(vault);
    writeFileSync(path, `${lines.slice(lines.length / 2).join("\n")}\n`);
  } catch {
    // A vault that cannot be written has no log either.
  }
}
