// Every host. Their readers and wiring are in adapters.ts, so that hooks need not load them.
import { claudeCode } from "./claude-code/host.ts";
import { codefuse } from "./codefuse/host.ts";
import { codex } from "./codex/host.ts";
import { copilot } from "./copilot/host.ts";
import { cursor } from "./cursor/host.ts";
import { droid } from "./droid/host.ts";
import { gemini } from "./gemini/host.ts";
import type { Host } from "./host.ts";
import { opencode } from "./opencode/host.ts";
import { pi } from "./pi/host.ts";

const TABLE = { "claude-code": claudeCode, codex, gemini, opencode, copilot, pi, droid, cursor, codefuse };

export type HostName = keyof typeof TABLE;
export const HOSTS: Record<HostName, Host> = TABLE;
export const HOST_NAMES = Object.keys(HOSTS) as HostName[];

/** The one whose plugin we ship. A hook that tells nothing of its host is taken for this one's. */
export const DEFAULT_HOST = "claude-code" satisfies HostName;

export function canRunHooks(host: HostName): boolean {
  return HOSTS[host].hooks !== undefined;
}
