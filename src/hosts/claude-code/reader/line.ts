// One parsed line of a Claude Code transcript as events.
import { basename, dirname } from "node:path";
import { textIn } from "../../../text/text-in.ts";
import type { EventBase, ShownEvent } from "../../events.ts";
import { startJob } from "../../reading/background.ts";
import { type Block, blocksOf, textOf } from "../../reading/blocks.ts";
import type { Reading } from "../../reading/reader.ts";
import { isLook, jobStartedBy, noteLook, readLook, readNotices } from "./background.ts";
import { BOOKKEEPING, type Line, tagged } from "./format.ts";
import { withMovedOutput } from "./moved-output.ts";
import { NO_STEP, RETURNS_REPORT, resultOf, toolOf } from "./tools.ts";

/** The person's `!` command and its output are neighbours, with no id to join them. */
const TYPED_COMMAND_ID = "by-hand";

/** Commands for the client itself. One that is not listed is dropped later, when the agent does not act on it. */
const CLIENT_COMMAND =
  /^\/?(?:clear|compact|config|context|cost|effort|exit|fast|help|hooks|ide|login|logout|mcp|memory|model|permissions|plugin|rename|resume|status|usage)$/;
const SUMMARY = "This session is being continued from a previous conversation";
const AGENT_MESSAGE = /^\s*<(?:teammate-message|task-notification>.{0,2000}?<summary>Agent)/s;
/** `TaskOutput` fetches what a background command printed, or what a background agent said. */
const AGENT_OUTPUT = /^.{0,300}<task_type>\w*agent</s;
/** What the model thinks, and the tools that its provider runs for it. */
const PASSING_BLOCK = /^(?:text|(?:redacted_)?thinking|server_tool_use|\w+_tool_result|fallback)$/;
const REMEMBERED_SIDECHAIN_LINES = 200;

/** Before subagents had files of their own, their lines lay among the parent's, joined only by `parentUuid`. */
function sidechainAgent({ uuid = "", parentUuid }: Line, { memory }: Reading): string {
  const agent = memory[`line ${parentUuid}`] ?? uuid.slice(0, 8);
  memory[`line ${uuid}`] = agent;
  const lines = Object.keys(memory).filter((key) => key.startsWith("line "));
  for (const key of lines.slice(0, -REMEMBERED_SIDECHAIN_LINES)) delete memory[key];
  return agent;
}

/** A subagent starts wherever its parent's shell stood. The name of the transcript's folder tells the project's root. */
function rootOf(cwd: string, path: string): string | undefined {
  const folder = basename(dirname(path)) === "subagents" ? dirname(dirname(dirname(path))) : dirname(path);
  const { length } = basename(folder);
  const root = cwd.slice(0, length);
  return /[\\/]/.test(cwd.charAt(length)) && root.replace(/[^a-z0-9]/gi, "-") === basename(folder) ? root : undefined;
}

function emitContext(line: Line, reading: Reading): void {
  if (line.cwd && !reading.memory.rooted) {
    reading.memory.rooted = "yes";
    reading.emit({ type: "context", cwd: rootOf(line.cwd, reading.path) });
  }
  const headless = line.entrypoint?.startsWith("sdk") ?? (line.promptSource === "sdk" || undefined);
  reading.emit({ type: "context", session: line.sessionId, cwd: line.cwd, branch: line.gitBranch, headless });
}

function readTyped(text: string, base: EventBase, { emit }: Reading): void {
  const start = text.trimStart();
  const command = start.startsWith("<command-") ? tagged(text, "command-name") : undefined;
  if (command !== undefined) {
    if (CLIENT_COMMAND.test(command)) return;
    emit({ ...base, type: "prompt", text: tagged(text, "command-args") ?? "", command: command.replace(/^\//, "") });
  } else if (start.startsWith("<bash-input>")) {
    const tool = { kind: "shell", command: tagged(text, "bash-input") ?? "" } as const;
    emit({ ...base, type: "call", callId: TYPED_COMMAND_ID, tool, byPerson: true });
  } else if (start.startsWith("<bash-stdout>") || start.startsWith("<bash-stderr>")) {
    const output = `${tagged(text, "bash-stdout") ?? ""}\n${tagged(text, "bash-stderr") ?? ""}`;
    emit({ ...base, type: "result", callId: TYPED_COMMAND_ID, status: "finished", output });
  } else if (start.startsWith("[Request interrupted by user")) {
    emit({ ...base, type: "interrupt" });
  } else {
    emit({ ...base, type: "prompt", text });
  }
}

/** The subagent whose report is this call's result. Most transcripts have none, which spares a look-up for each call. */
export function agentOfTask(callId: string, { memory }: Reading): string | undefined {
  return memory.tasks && memory[`task ${callId}`];
}

function readResult(block: Block, line: Line, base: EventBase, reading: Reading): void {
  const callId = block.tool_use_id ?? "";
  const agent = agentOfTask(callId, reading);
  if (isLook(callId, reading)) readLook(block, base, reading);
  if (agent !== undefined) {
    delete reading.memory[`task ${callId}`];
    const report = block.is_error ? "" : textOf(block.content).replace(/\n?agentId: \w+ \(.*/s, "");
    reading.emit({ ...base, agent, type: "reply", text: report, final: true });
  } else if (reading.mayAwait(callId)) {
    const job = jobStartedBy(textOf(block.content));
    if (job !== undefined && !reading.awaits(callId)) return;
    const result = job === undefined ? resultOf(block, line) : startJob(reading, job, callId);
    const whole = reading.wantsShown ? result : withMovedOutput(result, reading.path);
    reading.emit({ type: "result", callId, ifAwaited: true, ...base, ...whole });
  }
}

function isFromPerson({ origin }: Pick<Line, "origin">): boolean {
  return (origin?.kind ?? "human") === "human";
}

function isSummary(text: string, line: Line): boolean {
  return line.isCompactSummary || text.startsWith(SUMMARY);
}

function kindOfText(text: string, line: Line): ShownEvent["kind"] {
  if (isSummary(text, line)) return "summary";
  if (line.isSidechain || AGENT_MESSAGE.test(text)) return "report";
  return line.isMeta || !isFromPerson(line) ? "given" : "prompt";
}

function emitShown(line: Line, base: EventBase, { emit }: Reading): void {
  const shown = { ...base, type: "shown" } as const;
  const blocks = blocksOf(line.message?.content);
  for (const { type, text = "", content, tool_use_id: callId } of blocks) {
    if (type === "text") emit({ ...shown, kind: kindOfText(text, line), text });
    if (type === "tool_result") {
      const output = textOf(content);
      emit({ ...shown, kind: AGENT_OUTPUT.test(output) ? "report" : "output", text: output, callId });
    }
    if (type === "document" || blocksOf(content).some(isImage)) emit({ ...shown, kind: "hidden" });
  }
  // An image comes last, since it belongs to the turn that the words beside it begin.
  if (blocks.some(isImage)) emit({ ...shown, kind: "hidden" });
}

function isImage({ type }: Block): boolean {
  return type === "image";
}

function readUser(line: Line, base: EventBase, reading: Reading): void {
  if (reading.wantsShown) emitShown(line, base, reading);
  const content = line.message?.content;
  const results = blocksOf(content).filter((block) => block.type === "tool_result");
  for (const block of results) readResult(block, line, base, reading);
  const text = textOf(content);
  readNotices(text, base, reading);
  if (results.length > 0 || line.isMeta) return;

  const isMachineMade = line.promptSource === "system" || !isFromPerson(line);
  if (isMachineMade && !base.agent) return;
  emitContext(line, reading);
  if (isSummary(text, line)) reading.emit({ ...base, type: "compaction" });
  else readTyped(text, base, reading);
}

function readAssistant(line: Line, { id, time, agent }: EventBase, reading: Reading): void {
  // The client records its own notices, such as a rate limit, as the model's replies.
  if (line.isApiErrorMessage || line.message?.model === "<synthetic>") return;
  for (const block of blocksOf(line.message?.content)) {
    if (block.type === "text" && block.text?.trim()) {
      emitContext(line, reading);
      reading.emit({ id, time, agent, type: "reply", text: block.text });
    } else if (block.type === "tool_use") {
      const tool = toolOf(block);
      if (tool.kind === "other" && !NO_STEP.test(block.name ?? "")) reading.skip("unknownTools", block.name);
      noteLook(block, reading);
      emitContext(line, reading);
      reading.emit({
        id,
        time,
        agent,
        type: "call",
        callId: block.id ?? "",
        tool,
        input: block.input ?? {},
        returnsReport: RETURNS_REPORT.test(block.name ?? ""),
        under: line.attributionSkill,
      });
    } else if (!PASSING_BLOCK.test(block.type ?? "")) reading.skip("unknownLines", `assistant/${block.type}`);
  }
}

function readAttachment(line: Line, base: EventBase, reading: Reading): void {
  const { attachment = {} } = line;
  const { type, prompt, commandMode = "prompt" } = attachment;
  const isQueued = type === "queued_command";
  if (reading.wantsShown) {
    const text = isQueued ? textOf(prompt) : textIn(attachment);
    reading.emit({ ...base, type: "shown", kind: isQueued && AGENT_MESSAGE.test(text) ? "report" : "given", text });
  }
  if (isQueued) readNotices(textOf(prompt), base, reading);
  if (!isQueued || commandMode !== "prompt" || !isFromPerson(attachment)) return;
  emitContext(line, reading);
  reading.emit({ ...base, type: "prompt", text: textOf(prompt), queued: true });
}

/**
 * Some clients copy a subagent's lines into the parent's file, and its own file may be gone. Both have the same ids, so
 * they give the same episode. The copy lacks the closing report, which arrives as the result of the parent's call.
 */
function readProgress(line: Line, reading: Reading): void {
  const { type, agentId = line.parentToolUseID, message } = line.data ?? {};
  if (type !== "agent_progress" || !message || !agentId) return;
  reading.memory.tasks = "yes";
  reading.memory[`task ${line.parentToolUseID}`] = agentId;
  line.data = undefined;
  readLine(Object.assign(line, message, { agentId, isSidechain: true }), reading);
}

const CONVERSATION = new Map([
  ["user", readUser],
  ["assistant", readAssistant],
  ["attachment", readAttachment],
]);

export function readLine(line: Line, reading: Reading): void {
  const read = CONVERSATION.get(line.type ?? "");
  if (read) {
    const agent = line.isSidechain ? (line.agentId ?? sidechainAgent(line, reading)) : undefined;
    const time = line.timestamp ?? "";
    read(line, { id: line.uuid ?? `${line.sessionId} ${time}`, time, agent }, reading);
  } else if (line.type === "progress") readProgress(line, reading);
  else if (!BOOKKEEPING.has(line.type ?? "")) reading.skip("unknownLines", line.type);
}
