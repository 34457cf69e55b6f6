// What is known while one rollout is read, and the events that all of its line types end in.
import type { EventBase, Tool } from "../../events.ts";
import type { Reading } from "../reader.ts";
import type { Result } from "../results.ts";
import type { Script } from "./code-mode.ts";
import { skillsReadBy } from "./tools.ts";

/**
 * `reading.memory` holds:
 * - `thread`, `turn`: the rollout's id and that of its current turn; `agent`: the first again, for a subagent;
 * - `working`: this turn has had its prompt; `ignored`, `copying`, `first`: see header.ts;
 * - `process N`: the call that started a command that still runs; `poll ID`: the process that this call waits for;
 * - `skills ID`: how many skills this call reads; `command HASH`: the call made for a command found in a script;
 * - `mcp ID`: this call goes to an MCP server.
 */
export interface Rollout {
  reading: Reading;
  /** The time of the line that is being read. */
  time: string;
  /** By call, what commands that still run have printed so far. */
  printed: Map<string, string>;
  /** Code mode's scripts that have not ended, by the call or cell that will tell how they did. */
  scripts: Map<string, Script>;
}

export function openRollout(reading: Reading): Rollout {
  return { reading, time: "", printed: new Map(), scripts: new Map() };
}

/** Older lines have no id. `detail` tells apart the events of one turn and moment. */
export function eventBase({ reading: { memory }, time }: Rollout, detail = ""): EventBase {
  return { id: `${memory.turn ?? memory.thread} ${time} ${detail}`, time, agent: memory.agent };
}

export function mayBeAwaited({ reading }: Rollout, callId: string): boolean {
  return reading.mayAwait(callId) || `skills ${callId}` in reading.memory;
}

export function emitCall(rollout: Rollout, callId: string, tool: Tool, byPerson = false): void {
  const { emit, memory } = rollout.reading;
  const call = { ...eventBase(rollout, callId), type: "call", byPerson } as const;
  const skills = tool.kind === "shell" && !byPerson ? skillsReadBy(tool.command) : [];
  for (const [index, name] of skills.entries()) {
    emit({ ...call, callId: `${callId} skill ${index}`, tool: { kind: "skill", name } });
  }
  if (skills.length > 0) memory[`skills ${callId}`] = String(skills.length);
  emit({ ...call, callId, tool });
}

export function emitResult(rollout: Rollout, callId: string, result: Result): void {
  const { emit, mayAwait, memory } = rollout.reading;
  const event = { ...eventBase(rollout, callId), ...result, type: "result" } as const;
  for (let index = 0; index < Number(memory[`skills ${callId}`] ?? 0); index++) {
    // Another command of the same call may be the one that failed.
    const isLoaded = result.status === "error" && !/SKILL\.md/.test(result.output) && /^name:/m.test(result.output);
    emit({ ...event, ...(isLoaded && { status: "ok" }), callId: `${callId} skill ${index}` });
  }
  delete memory[`skills ${callId}`];
  const before = rollout.printed.get(callId) ?? "";
  rollout.printed.delete(callId);
  if (mayAwait(callId)) emit({ ...event, callId, output: before + result.output, ifAwaited: true });
}
