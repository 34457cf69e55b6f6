// A Droid session has messages in Claude Code's shape, after a line that says where it took place.
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { textAt } from "../../disk.ts";
import type { EventBase } from "../../events.ts";
import { type Block, blocksOf, type Content, textOf } from "../../reading/blocks.ts";
import type { LineReader, Reading } from "../../reading/reader.ts";
import { hasRecord } from "../../reading/records.ts";
import { show } from "../../reading/shown.ts";
import { exited, shellTool, shellUsualIn } from "../../reading/tools.ts";
import { RETURNS_REPORT, resultOf, toolOf } from "./tools.ts";

interface Message {
  role?: string;
  content?: Content;
  /** `llm_only` for what the client tells the model, `user_only` for what it tells the person. */
  visibility?: string;
  hookEventName?: string;
  hookToolCallId?: string;
  hookResults?: { exitCode?: number; stdout?: string }[];
}

interface Line {
  type: string;
  id: string;
  timestamp: string;
  cwd?: string;
  /** Of a subagent's session. */
  callingSessionId?: string;
  summaryText?: string;
  message?: Message;
}

const BOOKKEEPING = /^(?:todo_state|agent_turn_outcome|session_end)$/;
const NOTICES = /^<(system-(?:reminder|notification))>.*?<\/\1>/gms;
const INTERRUPTION = /^Request (?:interrupted|cancelled) by user$/;
const TASK = /---BEGIN TASK FROM PARENT AGENT---\n(.*)\n---END TASK FROM PARENT AGENT---/s;
/** What a typed `/name` becomes. */
const TYPED_SKILL = /^<skill filePath="[^"]*">\n<name>([^<]+)<\/name>/m;

/** What the client keeps beside a transcript. */
function settingsOf(path: string): string {
  return textAt(path.replace(/\.jsonl$/, ".settings.json")) ?? "";
}

function readStart({ id, cwd, callingSessionId }: Line, { emit, memory, path }: Reading): void {
  if (callingSessionId) memory.agent = id;
  if (shellUsualIn(cwd)) memory.windows = "yes";
  emit({ type: "context", session: callingSessionId ?? id, cwd, headless: /"name":\s*"exec"/.test(settingsOf(path)) });
}

function shellOf({ memory }: Reading): "powershell" | undefined {
  return memory.windows ? "powershell" : undefined;
}

function readAssistant(block: Block, base: EventBase, reading: Reading): void {
  const { type, text = "", id: callId = "", name = "", input = {} } = block;
  if (type === "text" && text.trim()) reading.emit({ ...base, type: "reply", text });
  if (type !== "tool_use") return;
  const tool = toolOf(block, shellOf(reading));
  if (!tool) reading.skip("unknownTools", name);
  const returnsReport = RETURNS_REPORT.test(name);
  reading.emit({ ...base, type: "call", callId, tool: tool ?? { kind: "other" }, input, returnsReport });
}

function readResult(block: Block, base: EventBase, reading: Reading): void {
  const { tool_use_id: callId = "" } = block;
  const wasStopped = `stopped ${callId}` in reading.memory;
  delete reading.memory[`stopped ${callId}`];
  show(reading, base, "output", textOf(block.content), callId);
  if (reading.mayAwait(callId))
    reading.emit({ ...base, type: "result", callId, ifAwaited: true, ...resultOf(block, wasStopped) });
}

function readTypedCommand(json: string, base: EventBase, reading: Reading): void {
  const { command, stdout, stderr, exitCode } = JSON.parse(json);
  const tool = shellTool(command, undefined, undefined, shellOf(reading));
  reading.emit({ ...base, type: "call", callId: base.id, tool, byPerson: true });
  reading.emit({ ...base, type: "result", callId: base.id, ...exited(exitCode, `${stdout}\n${stderr}`) });
}

/** A result does not say that a hook refused the call. The hook's own line, which comes before it, does. */
function readHook({ hookEventName, hookToolCallId, hookResults = [] }: Message, { memory }: Reading): void {
  const refuses = hookResults.some(({ exitCode, stdout = "" }) => exitCode === 2 || /"(?:deny|block)"/.test(stdout));
  if (hookEventName === "PreToolUse" && refuses) memory[`stopped ${hookToolCallId}`] = "yes";
}

function readUser({ content, visibility }: Message, base: EventBase, reading: Reading): void {
  const blocks = blocksOf(content);
  const results = blocks.filter(({ type }) => type === "tool_result");
  for (const block of results) readResult(block, base, reading);
  const whole = textOf(content);
  const text = whole.replace(NOTICES, "").trim();
  const isTyped = results.length === 0 && visibility !== "llm_only" && visibility !== "user_only";
  show(reading, base, "given", whole.match(NOTICES)?.join("\n"));
  if (text) show(reading, base, isTyped && !base.agent ? "prompt" : "report", text);
  const hasImage = blocks.some(({ type }) => type === "image");
  if (hasImage) show(reading, base, "hidden");

  const command = TYPED_SKILL.exec(whole)?.[1];
  if (text.startsWith('{"type":"bash_result"')) readTypedCommand(text, base, reading);
  else if (INTERRUPTION.test(text)) reading.emit({ ...base, type: "interrupt" });
  else if (isTyped && (text || command || hasImage)) {
    reading.emit({ ...base, type: "prompt", text: (base.agent && TASK.exec(text)?.[1]) || text, command });
  }
}

function readLine(line: Line, reading: Reading): void {
  const { type, message = {} } = line;
  const base = { id: line.id, time: line.timestamp, agent: reading.memory.agent };
  if (type === "session_start") readStart(line, reading);
  else if (type === "compaction_state") {
    show(reading, base, "summary", line.summaryText);
    reading.emit({ ...base, type: "compaction" });
  } else if (type !== "message") {
    if (!BOOKKEEPING.test(type)) reading.skip("unknownLines", type);
  } else if (message.hookEventName) readHook(message, reading);
  else if (message.role === "user") readUser(message, base, reading);
  else if (message.role === "assistant" && message.visibility !== "user_only") {
    for (const block of blocksOf(message.content)) readAssistant(block, base, reading);
  }
}

export const reader: LineReader = {
  host: "droid",
  recognises: (head) => hasRecord<Line>(head, '"session_start"', ({ type, id }) => type === "session_start" && !!id),
  /** The session's settings count each subagent's tokens under its id. */
  subagentFiles: (path) =>
    [...new Set(settingsOf(path).match(/(?<=")[\da-f-]{36}(?=":)/g))]
      .map((id) => join(dirname(path), `${id}.jsonl`))
      .filter((file) => file !== path && existsSync(file)),
  readLines: (reading) => (bytes) => readLine(JSON.parse(bytes.toString()), reading),
};
