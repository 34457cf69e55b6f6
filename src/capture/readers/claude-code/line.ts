// One parsed line of a Claude Code transcript as events.
import { basename, dirname } from "node:path";
import type { EventBase } from "../../events.ts";
import type { Reading } from "../reader.ts";
import { type Block, BOOKKEEPING, type Line, textOf } from "./format.ts";
import { resultOf, toolOf } from "./tools.ts";

/** The person's `!` command and its output are neighbours, with no id to join them. */
const BY_HAND = "by-hand";

/** These work the client, not the agent. Others of their kind are known by the agent not acting on them. */
const CLIENT_COMMAND =
  /^\/?(?:clear|compact|config|context|cost|effort|exit|fast|help|hooks|ide|login|logout|mcp|memory|model|permissions|plugin|rename|resume|status|usage)$/;
const REMEMBERED_SIDECHAIN_LINES = 200;

function tagged(text: string, tag: string): string | undefined {
  const start = text.indexOf(`<${tag}>`);
  const end = text.lastIndexOf(`</${tag}>`);
  return start < 0 || end < start ? undefined : text.slice(start + tag.length + 2, end);
}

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
    emit({ ...base, type: "call", callId: BY_HAND, tool, byPerson: true });
  } else if (start.startsWith("<bash-stdout>") || start.startsWith("<bash-stderr>")) {
    const output = `${tagged(text, "bash-stdout") ?? ""}\n${tagged(text, "bash-stderr") ?? ""}`;
    emit({ ...base, type: "result", callId: BY_HAND, status: "finished", output });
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
  if (agent !== undefined) {
    delete reading.memory[`task ${callId}`];
    const report = block.is_error ? "" : textOf(block.content).replace(/\n?agentId: \w+ \(.*/s, "");
    reading.emit({ ...base, agent, type: "reply", text: report, final: true });
  } else if (reading.mayAwait(callId)) {
    const { status, exitCode, output } = resultOf(block, line);
    reading.emit({ ...base, type: "result", callId, status, exitCode, output, ifAwaited: true });
  }
}

function readUser(line: Line, base: EventBase, reading: Reading): void {
  const content = line.message?.content;
  const results = Array.isArray(content) ? content.filter((block) => block.type === "tool_result") : [];
  for (const block of results) readResult(block, line, base, reading);
  if (results.length > 0 || line.isMeta) return;

  const text = textOf(content);
  const isMachineMade = line.promptSource === "system" || (line.origin?.kind ?? "human") !== "human";
  if (isMachineMade && !base.agent) return;
  emitContext(line, reading);
  if (line.isCompactSummary || text.startsWith("This session is being continued from a previous conversation")) {
    reading.emit({ ...base, type: "compaction" });
  } else {
    readTyped(text, base, reading);
  }
}

function readAssistant(line: Line, base: EventBase, reading: Reading): void {
  // The client puts its own notices, such as a rate limit, into the model's mouth.
  if (line.isApiErrorMessage || line.message?.model === "<synthetic>") return;
  const content = line.message?.content ?? [];
  const blocks: Block[] = typeof content === "string" ? [{ type: "text", text: content }] : content;
  for (const block of blocks) {
    if (block.type === "text" && block.text?.trim()) {
      emitContext(line, reading);
      reading.emit({ ...base, type: "reply", text: block.text });
    } else if (block.type === "tool_use") {
      emitContext(line, reading);
      reading.emit({
        ...base,
        type: "call",
        callId: block.id ?? "",
        tool: toolOf(block),
        under: line.attributionSkill,
      });
    }
  }
}

function readAttachment(line: Line, base: EventBase, reading: Reading): void {
  const { type, prompt, commandMode = "prompt", origin } = line.attachment ?? {};
  if (type !== "queued_command" || commandMode !== "prompt" || (origin?.kind ?? "human") !== "human") return;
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
  else if (!BOOKKEEPING.has(line.type ?? "")) reading.skip("unknownLines");
}
