import type { HistoryHost } from "../../../vault-schema/episode.ts";
import { compareText } from "../../../vault-schema/tally.ts";
import { claudeCode } from "./claude-code.ts";
import { codex } from "./codex.ts";
import { gemini } from "./gemini.ts";
import { opencode } from "./opencode.ts";
import type { Format, Seen } from "./seen.ts";

const FORMATS: Record<HistoryHost, Format> = { "claude-code": claudeCode, codex, gemini, opencode };

export interface Session {
  seen: Seen[];
  /** The same with its subagents' own transcripts worked in, which are read only when it matters. */
  withSubagents: () => Seen[];
}

export function readSession(host: HistoryHost, path: string): Session {
  const { read, subagentFiles } = FORMATS[host];
  const seen = read(path);
  function withSubagents(): Seen[] {
    const work = subagentFiles(path)
      .flatMap((file) => read(file))
      .filter(({ call }) => call)
      .map((one) => ({ ...one, bySubagent: true }));
    return work.length === 0 ? seen : [...seen, ...work].sort((a, b) => compareText(a.time, b.time));
  }
  return { seen, withSubagents };
}
