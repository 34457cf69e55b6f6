// Most of a rollout is reasoning, token counts, second copies and the output of commands that only look around.
// They are told by a line's first bytes and never decoded. A line laid out in any other way is parsed in full.
import { wantsOutput } from "./calls.ts";
import { EVENTS, ITEMS } from "./line.ts";
import type { Rollout } from "./rollout.ts";

const HEAD_BYTES = 320;
const CLOSING_BRACE = 0x7d;
const KIND = /^\{"timestamp":"[^"]*",(?:"ordinal":\d+,)?"type":"(\w+)","payload":\{(?:"type":"(\w+)")?/;
const CALL_ID = /"call_id":"([\w-]+)"/;
const ITEM = /"item":\{"type":"(\w+)"/;

export function isRelevant(line: Buffer, rollout: Rollout): boolean {
  const { memory, wantsShown } = rollout.reading;
  if (memory.ignored) return false;
  if (line[line.length - 1] !== CLOSING_BRACE) return true;
  const head = line.toString("latin1", 0, HEAD_BYTES);
  const [, kind, type] = KIND.exec(head) ?? [];
  if (type === undefined) return true;
  if (memory.copying === "turns") return type === "task_started";
  if (memory.copying) return true;

  if (type === "reasoning") return false;
  if (type === "message") return wantsShown || !/"role":"(?:assistant|developer)"/.test(head);
  if (type.endsWith("_output") || type.endsWith("_end")) {
    const callId = CALL_ID.exec(head)?.[1];
    if (callId !== undefined && !wantsOutput(rollout, callId)) return false;
  }
  if (type !== "item_completed") return kind !== "event_msg" || EVENTS.has(type);
  const item = ITEM.exec(head)?.[1];
  return item === undefined || ITEMS.has(item);
}
