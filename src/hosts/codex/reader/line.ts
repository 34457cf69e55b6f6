// One parsed line of a rollout as events. Older clients write `event_msg` types where newer ones complete an item.
import { anyOf } from "../../../tools/index.ts";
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
  endReview(payload, rollout);
  rollout.reading.emit({ ...eventBase(rollout), type: "interrupt" });
}

function startReview(_: Payload, { reading }: Rollout): void {
  reading.memory.reviewing = "yes";
}

function endReview(_: Payload, { reading }: Rollout): void {
  delete reading.memory.reviewing;
}

/** The types of line, event, item and response that tell nothing of the work, or only repeat it. */
const BOOKKEEPING = anyOf([
  /^(?:token_\w+|world_state|inter_agent_\w+|thread_\w+|additional_tools|ghost_snapshot|compaction\w*|context_compact\w+)$/,
  /^(?:\w*reasoning\w*|\w+_(?:begin|delta|request)|(?:collab|sub_agent|undo|hook|guardian|dynamic_tool|realtime)_\w+)$/,
  /^(?:(?:web_search|tool_search|image_generation|view_image)_\w+|item_started|plan_update|turn_diff|(?:stream_)?error|warning)$/,
  /^(?:Reasoning|Plan|WebSearch|Image\w+|ContextCompaction|HookPrompt|Collab\w+|SubAgent\w+|DynamicToolCall|Sleep)$/,
]);

export function isBookkeeping(type: string): boolean {
  return BOOKKEEPING.test(type);
}

function readAs(table: Map<string, Read>, type: string | undefined, payload: Payload, rollout: Rollout): void {
  const read = table.get(type ?? "");
  if (read) read(payload, rollout);
  else if (!isBookkeeping(type ?? "")) rollout.reading.skip("unknownLines", type);
}

const ITEMS = new Map<string, Read>([
  ["EnteredReviewMode", startReview],
  ["ExitedReviewMode", endReview],
  ["UserMessage", readPrompt],
  ["AgentMessage", readReply],
  ["CommandExecution", readCommandEnd],
  ["FileChange", readPatchEnd],
  ["McpToolCall", readMcpEnd],
]);

const EVENTS = new Map<string, Read>([
  ["entered_review_mode", startReview],
  ["exited_review_mode", endReview],
  ["user_message", readPrompt],
  ["agent_message", readReply],
  ["exec_command_end", readCommandEnd],
  ["patch_apply_end", readPatchEnd],
  ["mcp_tool_call_end", readMcpEnd],
  ["item_completed", ({ item = {} }, rollout) => readAs(ITEMS, item.type, item, rollout)],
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
  ["event_msg", (payload, rollout) => readAs(EVENTS, payload.type, payload, rollout)],
  ["response_item", (payload, rollout) => readAs(RESPONSES, payload.type, payload, rollout)],
  ["turn_context", readTurnContext],
  ["compacted", (_, rollout) => rollout.reading.emit({ ...eventBase(rollout), type: "compaction" })],
]);

export function readLine(line: Line, rollout: Rollout): void {
  const { type, timestamp = "", payload = {} } = line;
  rollout.time = timestamp;
  if (!isCopied(line, rollout)) readAs(LINES, type, payload, rollout);
}
