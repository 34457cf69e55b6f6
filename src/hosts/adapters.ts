// The hosts whose history we read. The type asks for a line for each host that the ledger knows.
import type { HistoryHost } from "../../vault-schema/episode.ts";
import type { Adapter, HostWiring } from "./adapter.ts";
import { adapter as claudeCode } from "./claude-code/adapter.ts";
import { adapter as codex } from "./codex/adapter.ts";
import { adapter as gemini } from "./gemini/adapter.ts";
import type { HostName } from "./index.ts";
import { adapter as opencode } from "./opencode/adapter.ts";
import type { Reader } from "./reading/reader.ts";
import type { HostRunner } from "./runner.ts";

export const ADAPTERS: Record<HistoryHost, Adapter> = { "claude-code": claudeCode, codex, gemini, opencode };

/** The first that recognises a file reads it. The table's first host has the loosest signs, so it is asked last. */
export const READERS: Reader[] = Object.values(ADAPTERS)
  .toReversed()
  .flatMap(({ history: { database, transcript } }) => (database ? [database, transcript] : transcript));

/** Nothing for a host that only gets links. */
export function adapterOf(host: HostName): Adapter | undefined {
  const adapters: Partial<Record<HostName, Adapter>> = ADAPTERS;
  return adapters[host];
}

export function wiringOf(host: HostName): HostWiring {
  return adapterOf(host)?.wiring ?? {};
}

export async function runnerOf(host: HistoryHost): Promise<HostRunner> {
  return (await ADAPTERS[host].loadRunner()).runner;
}
