// Most of a rollout is reasoning, token counts, second copies and the output of commands that only look around.
// They are told by a line's first bytes and never decoded. A line laid out in any other way is parsed in full.
import { wantsOutput } from "./calls.ts";
import { isBookkeeping } from "./line.ts";
import type { Rollout } from "./rollout.ts";

const HEAD_BYTES = 320;
const CLOSING_BRACE = 0x7d;
const KIND =
  /^\{"timestamp":"[^"]*",(?:"ordinal":\d+,)?"type":"(?:event_msg|response_item)","payload":\{(?:"type":"(\w+)")?/;
const CALL_ID = /"call_id":"([\w-]+)"/;
const ANSWER = /^(?:(?:function|custom_tool)_call_output|(?:exec_command|patch_apply|mcp_tool_call)_end)$/;
const ITEM = /"item":\{"type":"(\w+)"/;

export function isRelevant(line: Buffer, rollout: Rollout): boolean {
  const { memory, wantsShown } = rollout.reading;
  if (memory.ignored) return false;
  if (line[line.length - 1] !== CLOSING_BRACE) return true;
  const head = line.toString("latin1", 0, HEAD_BYTES);
  const [, type] = KIND.exec(head) ?? [];
  if (type === undefined) return true;
  if (memory.copying === "turns") return type === "task_started";
  if (memory.copying) return true;

  if (type === "web_search_call") return wantsShown === true;
  if (isBookkeeping(type)) return false;
  if (type === "message") return wantsShown || !/"role":"(?:assistant|developer)"/.test(head);
  if (ANSWER.test(type)) {
    const callId = CALL_ID.exec(head)?.[1];
    if (callId !== undefined && !wantsOutput(rollout, callId)) return false;
  }
  return type !== "item_completed" || !isBookkeeping(ITEM.exec(head)?.[1] ?? "");
}
