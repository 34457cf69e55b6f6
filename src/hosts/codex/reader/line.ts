// One parsed line of a rollout as events. Older clients write `event_msg` types where newer ones complete an item.
import { readCall, readCommandEnd, readMcpEnd, readOutput, readPatchEnd } from "./calls.ts";
import { endScripts } from "./code-mode.ts";
import type { Line, Payload } from "./format.ts";
import { isCopied, readHeader, readTurnContext } from "./header.ts";
import { readMessage, readPrompt, readReply, readTask } from "./messages.ts";
import { emitShown, eventBase, type Rollout } from "./rollout.ts";

type Read = (payload: Payload, rollout: Rollout) => void;

/** A server that was left running must not make every later scan start over. */
function endTurn(_: Payload, rollout: Rollout): void {
  endScripts(rollout);
  rollout.printed.clear();
  delete rollout.reading.memory.working;
}

function startTurn(payload: Payload, rollout: Rollout): void {
  endTurn(payload, rollout);
  if (payload.turn_id) rollout.reading.memory.turn = String(payload.turn_id);
}

function abortTurn(payload: Payload, rollout: Rollout): void {
  endTurn(payload, rollout);
  rollout.reading.emit({ ...eventBase(rollout), type: "interrupt" });
}

export const ITEMS = new Map<string, Read>([
  ["UserMessage", readPrompt],
  ["AgentMessage", readReply],
  ["CommandExecution", readCommandEnd],
  ["FileChange", readPatchEnd],
  ["McpToolCall", readMcpEnd],
]);

export const EVENTS = new Map<string, Read>([
  ["user_message", readPrompt],
  ["agent_message", readReply],
  ["exec_command_end", readCommandEnd],
  ["patch_apply_end", readPatchEnd],
  ["mcp_tool_call_end", readMcpEnd],
  ["item_completed", ({ item = {} }, rollout) => ITEMS.get(item.type ?? "")?.(item, rollout)],
  ["task_started", startTurn],
  ["task_complete", endTurn],
  ["turn_aborted", abortTurn],
]);

/** The conversation as the model saw it. */
const RESPONSES = new Map<string, Read>([
  ["message", readMessage],
  ["agent_message", readTask],
  ["function_call", readCall],
  ["custom_tool_call", readCall],
  ["local_shell_call", readCall],
  ["web_search_call", (_, rollout) => emitShown(rollout, "hidden")],
  ["function_call_output", readOutput],
  ["custom_tool_call_output", readOutput],
]);

const LINES = new Map<string, Read>([
  ["session_meta", readHeader],
  ["event_msg", (payload, rollout) => EVENTS.get(payload.type ?? "")?.(payload, rollout)],
  ["response_item", (payload, rollout) => RESPONSES.get(payload.type ?? "")?.(payload, rollout)],
  ["turn_context", readTurnContext],
  ["compacted", (_, rollout) => rollout.reading.emit({ ...eventBase(rollout), type: "compaction" })],
]);

const BOOKKEEPING = /^(?:token_usage_record|world_state|inter_agent_communication\w*)$/;

export function readLine(line: Line, rollout: Rollout): void {
  const { type = "", timestamp = "", payload = {} } = line;
  rollout.time = timestamp;
  if (isCopied(line, rollout)) return;
  const read = LINES.get(type);
  if (read) read(payload, rollout);
  else if (!BOOKKEEPING.test(type)) rollout.reading.skip("unknownLines");
}
