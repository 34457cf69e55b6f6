// Every host. Those whose history we read have a line in adapters.ts too, which hooks and light commands do not load.
import { claudeCode } from "./claude-code/host.ts";
import { codefuse } from "./codefuse/host.ts";
import { codex } from "./codex/host.ts";
import { cursor } from "./cursor/host.ts";
import { gemini } from "./gemini/host.ts";
import { opencode } from "./opencode/host.ts";

export const HOSTS = { "claude-code": claudeCode, codex, gemini, opencode, cursor, codefuse };

export type HostName = keyof typeof HOSTS;
export const HOST_NAMES = Object.keys(HOSTS) as HostName[];

/** The one whose plugin we ship. A hook that tells nothing of its host is taken for this one's. */
export const DEFAULT_HOST = "claude-code" satisfies HostName;

export function canRunHooks(host: HostName): boolean {
  return HOSTS[host].hooks !== undefined;
}
