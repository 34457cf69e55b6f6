// The person's own status line.
import { text } from "node:stream/consumers";
import { readCache, writeCache } from "../../vault/cache.ts";
import type { Located } from "../../vault/machine-state.ts";
import { fileKey } from "../../vault/stamp.ts";

const FRESH_MS = 3000;
const TIME_LIMIT_MS = 10_000;

type Lines = Record<string, { line: string; at: number }>;

/** On Windows the host has run us in Git Bash, which sets `SHLVL`, or for want of that in PowerShell. */
function inHostsShell(command: string): [program: string, args: string[]] {
  if (process.platform !== "win32") return ["/bin/sh", ["-c", command]];
  return process.env.SHLVL ? ["bash", ["-c", command]] : ["powershell", ["-NoProfile", "-Command", command]];
}

/** Its output is kept briefly for each session, since such commands often ask git or the network. */
export async function ownLine(vault: Located, command: string): Promise<string> {
  const input = process.stdin.isTTY ? "" : await text(process.stdin);
  const key = fileKey(`${command} ${process.cwd()} ${/"session_id" *: *"[^"]*"/.exec(input)}`);
  const isFresh = ({ at }: { at: number }): boolean => Math.abs(Date.now() - at) < FRESH_MS;
  const fresh = Object.entries(readCache<Lines>(vault, "own-status-line") ?? {}).filter(([, kept]) => isFresh(kept));
  const known = fresh.find(([other]) => other === key);
  if (known) return known[1].line;
  const { runGroup } = await import("../../agents/runner/process-group.ts");
  const options = { cwd: process.cwd(), env: process.env, input, timeoutMs: TIME_LIMIT_MS, leavesChildren: true };
  const { stdout } = await runGroup(...inHostsShell(command), options);
  const line = stdout.trimEnd();
  writeCache(vault, "own-status-line", { ...Object.fromEntries(fresh), [key]: { line, at: Date.now() } });
  return line;
}
