// A Pi session is a tree in one growing file. Every branch is work that was done, so all are read, in the file's order.
import { textIn } from "../../../text/text-in.ts";
import type { EventBase } from "../../events.ts";
import { blocksOf, textOf } from "../../reading/blocks.ts";
import type { LineReader, Reading } from "../../reading/reader.ts";
import { hasRecord } from "../../reading/records.ts";
import { show } from "../../reading/shown.ts";
import { exited, shellTool, UNKNOWN } from "../../reading/tools.ts";
import { type Block, BOOKKEEPING, type Line, type Message } from "./format.ts";
import { resultOf, toolOf } from "./tools.ts";

type ReadMessage = (message: Message, base: EventBase, reading: Reading) => void;

/** What `/skill:name` becomes. The person's own words follow it. */
const TYPED_SKILL = /^<skill name="([^"]+)" location="[^"]*">\n.*?\n<\/skill>\s*/s;
/** What `@file` on the command line becomes. */
const ATTACHED_FILES = /^(?:<file name="[^"]*">.*?<\/file>\n?)+/s;

function readCall(block: Block, base: EventBase, reading: Reading): void {
  const tool = toolOf(block);
  if (!tool) reading.skip("unknownTools", block.name);
  const call = { callId: block.id ?? "", tool: tool ?? { kind: "other" }, input: block.arguments ?? {} } as const;
  reading.emit({ ...base, type: "call", ...call });
}

const readUser: ReadMessage = ({ content }, base, reading) => {
  const text = textOf(content);
  show(reading, base, "prompt", text);
  if (blocksOf(content).some(({ type }) => type === "image")) show(reading, base, "hidden");
  const [skill = "", command] = TYPED_SKILL.exec(text) ?? [];
  const queued = reading.memory.working === "yes";
  reading.emit({
    ...base,
    type: "prompt",
    text: text.slice(skill.length).replace(ATTACHED_FILES, ""),
    command,
    queued,
  });
};

const readAssistant: ReadMessage = ({ content, stopReason }, base, reading) => {
  reading.memory.working = stopReason === "toolUse" ? "yes" : "";
  // The calls of a reply that was cut short never run.
  const isCutShort = stopReason === "aborted" || stopReason === "error";
  for (const block of blocksOf(content)) {
    if (block.type === "text" && block.text?.trim()) reading.emit({ ...base, type: "reply", text: block.text });
    else if (block.type === "toolCall" && !isCutShort) readCall(block, base, reading);
  }
  if (stopReason === "aborted") reading.emit({ ...base, type: "interrupt" });
};

const readResult: ReadMessage = (message, base, reading) => {
  const { toolCallId: callId = "", toolName = "", isError = false, nestedCalls } = message;
  const text = textOf(message.content);
  for (const call of nestedCalls?.calls ?? []) {
    const { id = "", name = "", status, error = "" } = call;
    readCall(call, base, reading);
    const result = status === "unfinished" ? UNKNOWN : resultOf(name, status === "error", error);
    reading.emit({ ...base, type: "result", callId: id, ...result, isCut: true });
  }
  show(reading, base, "output", text, callId);
  if (reading.mayAwait(callId))
    reading.emit({ ...base, type: "result", callId, ifAwaited: true, ...resultOf(toolName, isError, text) });
};

const readTypedCommand: ReadMessage = ({ command = "", output = "", exitCode = -1, cancelled }, base, reading) => {
  show(reading, base, "given", output);
  reading.emit({ ...base, type: "call", callId: base.id, tool: shellTool(command, undefined), byPerson: true });
  reading.emit({ ...base, type: "result", callId: base.id, ...(cancelled ? UNKNOWN : exited(exitCode, output)) });
};

const readGiven: ReadMessage = ({ content, sections }, base, reading) => {
  if (reading.wantsShown) show(reading, base, "given", textIn([textOf(content), sections]));
};

const ROLES = new Map([
  ["user", readUser],
  ["assistant", readAssistant],
  ["toolResult", readResult],
  ["bashExecution", readTypedCommand],
  ["system", readGiven],
  ["custom", readGiven],
  ["hookMessage", readGiven],
]);

function readLine(line: Line, reading: Reading): void {
  const { type, id, parentId, timestamp: time, message = {} } = line;
  const { emit, memory } = reading;
  if (type === "session") {
    emit({ type: "context", session: id, cwd: line.cwd });
    return;
  }
  // An id has only eight digits. A fork repeats both it and the time.
  const base = { id: `${id} ${time}`, time };
  const hasBranched = memory.leaf !== undefined && parentId !== memory.leaf;
  if (id) memory.leaf = id;
  if (hasBranched) memory.working = "";
  // The agent knows as little of a branch that was left as of what a summary has replaced.
  if (hasBranched || type === "compaction") emit({ ...base, type: "compaction" });
  const read = type === "message" && ROLES.get(message.role ?? "");
  if (read) read(message, base, reading);
  else if (type === "custom_message") readGiven(line, base, reading);
  else if (type === "compaction" || type === "branch_summary") show(reading, base, "summary", line.summary);
  else if (!BOOKKEEPING.test(type)) reading.skip("unknownLines", message.role ? `${type} ${message.role}` : type);
}

export const reader: LineReader = {
  host: "pi",
  recognises: (head) => hasRecord<Line>(head, '"session"', ({ type, id, cwd }) => type === "session" && !!id && !!cwd),
  readLines: (reading) => (bytes) => readLine(JSON.parse(bytes.toString()), reading),
};
