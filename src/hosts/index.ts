// Every host. Only adapters.ts may read the adapters here: the build leaves them out for all others (scripts/adapters-apart.ts).
import { adapter as claudeCodeAdapter } from "./claude-code/adapter.ts";
import { claudeCode } from "./claude-code/host.ts";
import { codefuse } from "./codefuse/host.ts";
import { adapter as codexAdapter } from "./codex/adapter.ts";
import { codex } from "./codex/host.ts";
import { adapter as copilotAdapter } from "./copilot/adapter.ts";
import { copilot } from "./copilot/host.ts";
import { adapter as cursorAdapter } from "./cursor/adapter.ts";
import { cursor } from "./cursor/host.ts";
import { adapter as droidAdapter } from "./droid/adapter.ts";
import { droid } from "./droid/host.ts";
import { adapter as geminiAdapter } from "./gemini/adapter.ts";
import { gemini } from "./gemini/host.ts";
import type { Host } from "./host.ts";
import { adapter as opencodeAdapter } from "./opencode/adapter.ts";
import { opencode } from "./opencode/host.ts";
import { adapter as piAdapter } from "./pi/adapter.ts";
import { pi } from "./pi/host.ts";

/** A host with no adapter only gets links. */
export const HOST_TABLE = {
  "claude-code": { host: claudeCode, adapter: claudeCodeAdapter },
  codex: { host: codex, adapter: codexAdapter },
  gemini: { host: gemini, adapter: geminiAdapter },
  opencode: { host: opencode, adapter: opencodeAdapter },
  copilot: { host: copilot, adapter: copilotAdapter },
  pi: { host: pi, adapter: piAdapter },
  droid: { host: droid, adapter: droidAdapter },
  cursor: { host: cursor, adapter: cursorAdapter },
  codefuse: { host: codefuse },
};

export type HostName = keyof typeof HOST_TABLE;
export const HOST_NAMES = Object.keys(HOST_TABLE) as HostName[];
export const HOSTS = Object.fromEntries(HOST_NAMES.map((name) => [name, HOST_TABLE[name].host])) as Record<
  HostName,
  Host
>;

/** The one whose plugin we ship. A hook that tells nothing of its host is taken for this one's. */
export const DEFAULT_HOST = "claude-code" satisfies HostName;

export function canRunHooks(host: HostName): boolean {
  return HOSTS[host].hooks !== undefined;
}
