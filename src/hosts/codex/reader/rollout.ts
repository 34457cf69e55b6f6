// What is known while one rollout is read, and the events that all of its line types end in.
import { shortHash } from "../../../../vault-schema/short-hash.ts";
import type { CallEvent, EventBase, Result, ShownEvent, Tool } from "../../events.ts";
import type { Reading } from "../../reading/reader.ts";
import type { Content } from "./format.ts";
import { skillsReadBy } from "./tools.ts";

/** A script of code mode that has not ended. */
export interface Script {
  callId: string;
  source: string;
  /** One for each time that it printed. */
  texts: string[];
  milliseconds: number;
  /** The client has recorded a command of it, so it records them all. */
  isRecorded: boolean;
}

/**
 * `reading.memory` holds:
 * - `thread`, `turn`: the rollout's id and that of its current turn; `agent`: the first again, for a subagent;
 * - `working`: this turn has had its prompt; `ignored`, `copying`, `first`: see header.ts;
 * - `process N`: the call that started a command that still runs; `poll ID`: the process that this call waits for;
 * - `skills ID`: how many skills this call reads; `command HASH`: the call made for a command found in a script;
 * - `calls`: hashes of the ids of the model's latest calls; `reviewing`: a reviewer's events are being passed on;
 * - `mcp ID`: this call goes to an MCP server; `shell`, `usualShell`: see tools.ts.
 */
export interface Rollout {
  reading: Reading;
  /** The time of the line that is being read. */
  time: string;
  /** By call, what commands that still run have printed so far. */
  printed: Map<string, string>;
  /** By the call or cell that will tell how they did. */
  scripts: Map<string, Script>;
}

/** Older lines have no id. `detail` tells apart the events of one turn and moment. */
export function eventBase({ reading: { memory }, time }: Rollout, detail = ""): EventBase {
  return { id: `${memory.turn ?? memory.thread} ${time} ${detail}`, time, agent: memory.agent };
}

export function isAwaited({ reading }: Rollout, callId: string): boolean {
  return reading.awaits(callId) || `skills ${callId}` in reading.memory;
}

/** Room for about 150 calls. */
const LONGEST_CALL_LIST = 2000;

export function noteCall({ reading: { memory } }: Rollout, callId: string): void {
  memory.calls = `${memory.calls ?? ""} ${shortHash(callId)}`.slice(-LONGEST_CALL_LIST);
}

/** The client records the end of a call that the model did not make. A reviewer's calls are in its own rollout. */
export function isFromScript({ reading }: Rollout, callId: string): boolean {
  const { memory, wantsShown, awaits } = reading;
  return !memory.reviewing && !memory.calls?.includes(shortHash(callId)) && (wantsShown === true || !awaits(callId));
}

export function emitCall(rollout: Rollout, callId: string, tool: Tool, more: Partial<CallEvent> = {}): void {
  const { emit, memory } = rollout.reading;
  const call = { ...eventBase(rollout, callId), type: "call" } as const;
  const skills = tool.kind === "shell" && !more.byPerson ? skillsReadBy(tool.command, tool.shell) : [];
  for (const [index, name] of skills.entries()) {
    emit({ ...call, callId: `${callId} skill ${index}`, tool: { kind: "skill", name } });
  }
  if (skills.length > 0) memory[`skills ${callId}`] = String(skills.length);
  emit({ ...call, ...more, callId, tool });
}

export function emitShown(rollout: Rollout, kind: ShownEvent["kind"], text?: string, callId?: string): void {
  if (rollout.reading.wantsShown) rollout.reading.emit({ ...eventBase(rollout), type: "shown", kind, text, callId });
}

export function emitImages(rollout: Rollout, content: Content | undefined): void {
  if (Array.isArray(content) && content.some(({ image_url }) => image_url)) emitShown(rollout, "hidden");
}

export function emitResult(rollout: Rollout, callId: string, result: Result): void {
  const { emit, awaits, memory } = rollout.reading;
  const event = { ...eventBase(rollout, callId), ...result, type: "result" } as const;
  for (let index = 0; index < Number(memory[`skills ${callId}`] ?? 0); index++) {
    // Another command of the same call may be the one that failed.
    const isLoaded = result.status === "error" && !/SKILL\.md/.test(result.output) && /^name:/m.test(result.output);
    emit({ ...event, ...(isLoaded && { status: "ok" }), callId: `${callId} skill ${index}` });
  }
  delete memory[`skills ${callId}`];
  const before = rollout.printed.get(callId) ?? "";
  rollout.printed.delete(callId);
  if (awaits(callId)) emit({ ...event, callId, output: before + result.output });
}
