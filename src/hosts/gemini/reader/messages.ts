// One message of a Gemini CLI session as events.
import type { WindowsShell } from "../../../../vault-schema/episode.ts";
import type { EventBase } from "../../events.ts";
import { startJob } from "../../reading/background.ts";
import type { Emit, Reading } from "../../reading/reader.ts";
import { jobStartedBy, readLook } from "./background.ts";
import { type Message, partsOf, textOf } from "./format.ts";
import { NO_STEP, RETURNS_REPORT, responseOf, resultOf, toolOf } from "./tools.ts";

/** What the client itself sends as a message of the person's. */
const INJECTED =
  /^(?:<session_context>|This is the Gemini CLI\. We are setting up|\[?System: |Background execution update:|Please continue\.$|Here is (?:the user's editor context|a summary of changes in the user's editor context))/;
/** Old clients record their own commands as prompts. */
const CLIENT_COMMAND =
  /^\/(?:about|auth|bug|chat|clear|compress|copy|directory|docs|editor|exit|extensions|help|hooks|ide|mcp|memory|model|quit|restore|resume|rewind|settings|skills|stats|theme|tools|vim)(?:\s|$)/;
const SLASH_COMMAND = /^\/([\w:-]+)(?:\s+|$)/;
const ATTACHED_FILES = "\n--- Content from referenced files ---";
const SUMMARY = "<state_snapshot>";
const TYPED_COMMAND =
  /^I ran the following shell command:\n```sh\n(.*?)\n```\n\nThis produced the following result:\n```\n(.*)```$/s;

/** The reading of one session, and what holds for all of its messages. */
export interface Chat extends Reading {
  agent: string | undefined;
  shell: WindowsShell | undefined;
}

function readUser({ content, displayContent }: Message, base: EventBase, { emit, shell }: Chat): void {
  if (partsOf(content).some(({ functionResponse }) => functionResponse)) return;
  const text = (textOf(displayContent) || textOf(content)).split(ATTACHED_FILES, 1)[0]?.trim() ?? "";
  if (INJECTED.test(text) || CLIENT_COMMAND.test(text)) return;
  const [, typed, output = ""] = TYPED_COMMAND.exec(text) ?? [];
  if (text.slice(0, 2000).includes(SUMMARY)) emit({ ...base, type: "compaction" });
  else if (typed !== undefined) {
    const tool = { kind: "shell", command: typed.replace(/\\([\\`])/g, "$1"), shell } as const;
    emit({ ...base, type: "call", callId: base.id, tool, byPerson: true });
    emit({ ...base, type: "result", callId: base.id, status: "finished", output });
  } else {
    emit({ ...base, type: "prompt", text: text.replace(SLASH_COMMAND, ""), command: SLASH_COMMAND.exec(text)?.[1] });
  }
}

function readModel({ content, toolCalls = [] }: Message, base: EventBase, chat: Chat): void {
  const { emit, wantsShown, shell, skip } = chat;
  const text = textOf(content);
  if (text.trim() !== "") emit({ ...base, type: "reply", text });
  for (const [index, call] of toolCalls.entries()) {
    const report = call.name === "complete_task" ? (call.args?.response ?? call.args?.result) : undefined;
    if (typeof report === "string") {
      emit({ ...base, type: "reply", text: report });
      continue;
    }
    const callId = `${base.id} ${index}`;
    const tool = toolOf(call, shell);
    if (tool.kind === "other" && !NO_STEP.test(call.name ?? "")) skip("unknownTools", call.name);
    emit({
      ...base,
      type: "call",
      callId,
      tool,
      input: call.args ?? {},
      returnsReport: RETURNS_REPORT.test(call.name ?? ""),
    });
    const ended = { ...base, time: call.timestamp ?? base.time };
    const job = tool.kind === "shell" ? jobStartedBy(call) : undefined;
    const result = job === undefined ? resultOf(call, tool) : startJob(chat, job, callId);
    if (result) emit({ ...ended, type: "result", callId, ...result });
    readLook(call, ended, chat);
    if (!wantsShown) continue;
    const output = (tool.kind === "shell" && result?.output) || responseOf(call).text;
    emit({ ...base, type: "shown", kind: "output", text: output, callId });
  }
}

function emitShown({ type, content, toolCalls = [] }: Message, base: EventBase, emit: Emit): void {
  const text = type === "user" ? textOf(content) : "";
  if (text !== "") emit({ ...base, type: "shown", kind: text.includes(SUMMARY) ? "given" : "prompt", text });
  const parts = [content, ...toolCalls.map(({ result }) => result)].flatMap(partsOf);
  if (parts.some(({ inlineData }) => inlineData)) emit({ ...base, type: "shown", kind: "hidden" });
}

export function readMessage(message: Message, chat: Chat): void {
  const { emit, agent } = chat;
  const time = message.timestamp ?? "";
  const base = { id: `${message.id} ${time}`, time, agent };
  if (message.type === "user") readUser(message, base, chat);
  else if (message.type === "gemini") readModel(message, base, chat);
  else if (message.content === "Request cancelled.") emit({ ...base, type: "interrupt" });
  else if (!/^(?:info|warning|error)$/.test(message.type ?? "")) chat.skip("unknownLines", message.type);
  if (chat.wantsShown) emitShown(message, base, emit);
}
