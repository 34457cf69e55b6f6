// The hosts' adapters, as the rest of the code asks for them.
import type { Episode } from "../../vault-schema/episode.ts";
import type { Adapter, HostWiring } from "./adapter.ts";
import { reader as atuin } from "./atuin/reader.ts";
import { adapter as claudeCode } from "./claude-code/adapter.ts";
import { adapter as codex } from "./codex/adapter.ts";
import { adapter as copilot } from "./copilot/adapter.ts";
import { adapter as cursor } from "./cursor/adapter.ts";
import { adapter as droid } from "./droid/adapter.ts";
import { adapter as gemini } from "./gemini/adapter.ts";
import { HOST_NAMES, HOSTS, type HostName } from "./index.ts";
import { adapter as opencode } from "./opencode/adapter.ts";
import { adapter as pi } from "./pi/adapter.ts";
import type { Reader } from "./reading/reader.ts";
import type { HostRunner } from "./runner.ts";

/** A host with no adapter only gets links. */
export const ADAPTERS: Record<string, Adapter> = {
  "claude-code": claudeCode,
  codex,
  gemini,
  opencode,
  copilot,
  pi,
  droid,
  cursor,
} satisfies Partial<Record<HostName, Adapter>>;

/** Nothing for a host that only gets links, or that this build does not know. */
export function adapterOf(host: string): Adapter | undefined {
  return Object.hasOwn(ADAPTERS, host) ? ADAPTERS[host] : undefined;
}

/** The first that recognises a file reads it. The table's first host has the loosest signs, so it is asked last. */
export const READERS: Reader[] = [
  atuin,
  ...Object.values(ADAPTERS)
    .toReversed()
    .flatMap(({ history: { database, transcript } }) => (database ? [database, transcript] : transcript)),
];

/** Those that we can start for work of our own. */
export const RUNNABLE_HOSTS = HOST_NAMES.filter((host) => adapterOf(host)?.loadRunner);

export function wiringOf(host: HostName): HostWiring {
  return adapterOf(host)?.wiring ?? {};
}

export async function runnerOf(host: HostName): Promise<HostRunner> {
  const loaded = await adapterOf(host)?.loadRunner?.();
  if (!loaded) throw new Error(`${host} has no runner`);
  return loaded.runner;
}

/** Nothing if the host has no such command, or the session's id is not safe to paste into a shell. */
export function resumeCommand({ host, session }: Pick<Episode, "host" | "session">): string | undefined {
  const known = HOST_NAMES.find((name) => name === host);
  return known && /^\w[\w.-]*$/.test(session) ? HOSTS[known].resume?.(session) : undefined;
}
