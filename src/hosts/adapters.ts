// The hosts' adapters, as the rest of the code asks for them.
import type { Episode } from "../../vault-schema/episode.ts";
import type { Adapter, HostWiring } from "./adapter.ts";
import { reader as atuin } from "./atuin/reader.ts";
import type { Host } from "./host.ts";
import { HOST_NAMES, HOST_TABLE, type HostName } from "./index.ts";
import type { Reader } from "./reading/reader.ts";
import type { HostRunner } from "./runner.ts";

const LINES = new Map<string, { host: Host; adapter?: Adapter }>(Object.entries(HOST_TABLE));

/** Nothing for a host that only gets links, or that this build does not know. */
export function adapterOf(host: string): Adapter | undefined {
  return LINES.get(host)?.adapter;
}

export const ADAPTERS = Object.fromEntries(
  [...LINES].flatMap(([name, { adapter }]) => (adapter ? [[name, adapter]] : [])),
);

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
  return /^\w[\w.-]*$/.test(session) ? LINES.get(host)?.host.resume?.(session) : undefined;
}
