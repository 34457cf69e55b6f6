// What an agent saw and did in a session, in order, from the events of its host's reader.
import { closeSync, openSync } from "node:fs";
import { compareText } from "../../vault-schema/tally.ts";
import { adapterOf } from "../hosts/adapters.ts";
import type { CallEvent, ShownEvent, ToolCall, TranscriptEvent } from "../hosts/events.ts";
import { readFile } from "../hosts/reading/file.ts";
import type { Reading } from "../hosts/reading/reader.ts";

export interface Seen {
  kind: Exclude<ShownEvent["kind"], "summary"> | "reply" | "call";
  text: string;
  /** For a call and its output. */
  call?: ToolCall | undefined;
  /** Puts a subagent's work in order with its parent's. */
  time: string;
  bySubagent?: boolean;
}

export interface Session {
  seen: Seen[];
  /** The same with its subagents' own transcripts worked in, which are read only when it matters. */
  withSubagents: () => Seen[];
}

/** Each event is taken as it comes, and not kept. */
function collect(path: string, read: (reading: Reading) => void): Seen[] {
  const seen: Seen[] = [];
  const calls = new Map<string | undefined, CallEvent>();
  let first: { agent?: string | undefined } | undefined;
  function emit(event: TranscriptEvent): void {
    if (event.type === "context") return;
    first ??= event;
    // In a subagent's own transcript, it is the main agent.
    const bySubagent = event.agent !== undefined && event.agent !== first.agent;
    const see = (kind: Seen["kind"], text: string, call?: ToolCall): number =>
      seen.push({ kind, text, call, time: String(event.time), bySubagent });
    if (event.type === "reply" && !event.final) see("reply", event.text);
    else if (event.type === "call" && event.input !== undefined) {
      calls.set(event.callId, event);
      for (const call of event.scripted ?? [event]) see("call", "", call);
    } else if (event.type === "shown") {
      const { kind, text = "" } = event;
      const call = calls.get(event.callId);
      // A summary that opens the transcript is the only record of the outputs before it.
      if (kind === "summary") see(calls.size === 0 ? "given" : "report", text);
      else see(call?.returnsReport ? "report" : kind, text, call?.scripted?.at(-1) ?? call);
    }
  }
  const awaits = (): boolean => true;
  read({ path, wantsShown: true, memory: {}, emit, awaits, mayAwait: awaits, skip() {} });
  return seen;
}

function readTranscript(host: string, path: string): Seen[] {
  const reader = adapterOf(host)?.history.transcript;
  if (!reader) return [];
  const file = openSync(path, "r");
  try {
    return collect(path, (reading) => readFile(reader, file, 0, reading));
  } finally {
    closeSync(file);
  }
}

export function readSession(host: string, path: string): Session {
  const seen = readTranscript(host, path);
  function withSubagents(): Seen[] {
    const work = (adapterOf(host)?.history.transcript.subagentFiles?.(path) ?? [])
      .flatMap((file) => readTranscript(host, file))
      .filter(({ call }) => call)
      .map((one) => ({ ...one, bySubagent: true }));
    return work.length === 0 ? seen : [...seen, ...work].sort((a, b) => compareText(a.time, b.time));
  }
  return { seen, withSubagents };
}

/** For a host that gives its hooks the messages, and no file. */
export function sessionOfMessages(host: string, messages: unknown[]): Session {
  const seen = collect("", (reading) => adapterOf(host)?.history.readMessages?.(messages, reading));
  return { seen, withSubagents: () => seen };
}
