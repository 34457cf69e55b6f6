// Cursor's transcripts hold what was asked and what the agent called. They have no results, no ids, and few times.
import { statSync } from "node:fs";
import { basename, dirname } from "node:path";
import type { WindowsShell } from "../../../../vault-schema/episode.ts";
import type { EventBase } from "../../events.ts";
import { type Block, blocksOf, type Content, textOf } from "../../reading/blocks.ts";
import { type Reading, readEach, type WholeReader } from "../../reading/reader.ts";
import { hasRecord } from "../../reading/records.ts";
import { DONE, shellUsualIn, UNKNOWN } from "../../reading/tools.ts";
import { workspaceOf } from "./folder.ts";
import { toolOf } from "./tools.ts";

interface Line {
  role?: string;
  message?: { content?: Content };
  type?: string;
  error?: string;
}

const UUID = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/i;
const QUERY = /<user_query>(.*)<\/user_query>/s;
/** The client asks these in the person's name when work in the background has ended. */
const NOTICE = /^\s*(?:Briefly inform the user about the task result|The beginning of the above subagent result)/;
/** As in `Monday, Jun 29, 2026, 1:22 AM (UTC+5:30)`. */
const TIMESTAMP = /<timestamp>\w+, ([^<(]+) \(UTC([+-]\d+)?(?::(\d\d))?\)<\/timestamp>/;
const ATTACHED_SKILL = /^Skill Name: (\S+)$/gm;
/** It stands where the model's thinking was. */
const THINKING = /\s*\[REDACTED\]\s*$/;

function timeIn(text: string): number | undefined {
  const [, local, hours = "+0", minutes = "00"] = TIMESTAMP.exec(text) ?? [];
  if (local === undefined) return undefined;
  return Date.parse(`${local} GMT${hours.replace(/(?<=[+-])\d$/, "0$&")}${minutes}`) || undefined;
}

/** Until a prompt has a time, the work is dated by its file. Neither a later prompt nor a later write moves that. */
function firstTime(path: string, text: string): number {
  const { birthtimeMs, mtimeMs } = statSync(path);
  return Math.floor(Math.min(birthtimeMs || mtimeMs, mtimeMs, timeIn(text) ?? mtimeMs));
}

/** In a file that marks what was typed, a message without the mark is the client's. */
function readUser(text: string, base: EventBase, { emit }: Reading, marksQueries: boolean): void {
  const typed = marksQueries ? QUERY.exec(text)?.[1] : text.replace(TIMESTAMP, "");
  if (typed === undefined || NOTICE.test(typed)) return;
  emit({ ...base, type: "prompt", text: typed });
  const attached = text.startsWith("<manually_attached_skills>") ? text.replace(QUERY, "") : "";
  for (const [, name = ""] of attached.matchAll(ATTACHED_SKILL)) {
    emit({ ...base, type: "call", callId: base.id, tool: { kind: "skill", name } });
    emit({ ...base, type: "result", callId: base.id, ...DONE });
  }
}

function readAssistant(block: Block, base: EventBase, { emit, skip }: Reading, shell: WindowsShell | undefined): void {
  const text = block.type === "text" && block.text?.replace(THINKING, "");
  if (text) emit({ ...base, type: "reply", text });
  if (block.type !== "tool_use") return;
  const tool = toolOf(block, shell);
  if (!tool) skip("unknownTools", block.name);
  const input = block.name === "CallMcpTool" ? block.input?.arguments : block.input;
  emit({ ...base, type: "call", callId: base.id, tool: tool ?? { kind: "other" }, input: input ?? {} });
  if (tool && tool.kind !== "other") emit({ ...base, type: "result", callId: base.id, ...UNKNOWN });
}

function readWhole(reading: Reading, text: string): void {
  const { path, emit, skip } = reading;
  const lines: Line[] = [];
  const written = text.split("\n").filter((line) => line.trim() !== "");
  readEach(written, skip, (json) => {
    const line: Line = JSON.parse(json);
    if (blocksOf(line.message?.content).every((block) => block.type)) lines.push(line);
    else skip("brokenLines");
  });
  // The file's name is all that tells one session from another. A copy may have more in its name.
  const own = UUID.exec(basename(path))?.[0] ?? basename(path, ".jsonl");
  const agent = basename(dirname(path)) === "subagents" ? own : undefined;
  const blocks = lines.flatMap(({ message }) => blocksOf(message?.content));
  const cwd = workspaceOf(
    path,
    text,
    blocks.flatMap((block) => toolOf(block, undefined) ?? []),
  );
  emit({ type: "context", session: agent ? basename(dirname(dirname(path))) : own, cwd });

  const [marksQueries, shell] = [text.includes("<user_query>"), shellUsualIn(cwd)];
  let [time, messages] = [firstTime(path, text), 0];
  readEach(lines, skip, ({ role, message, type, error }) => {
    const prompt = role === "user" ? textOf(message?.content) : "";
    // A millisecond for each line keeps the work in order where the times do not.
    time = Math.max(timeIn(prompt) ?? 0, time + 1);
    const base = { id: `${own} ${role ? messages++ : messages}`, time, agent };
    if (role === "user") readUser(prompt, base, reading, marksQueries);
    else if (role === "assistant")
      for (const block of blocksOf(message?.content)) readAssistant(block, base, reading, shell);
    else if (type !== "turn_ended") skip("unknownLines", type ?? role);
    else if (error?.includes("aborted")) emit({ ...base, type: "interrupt" });
  });
}

export const reader: WholeReader = {
  host: "cursor",
  // The other hosts put a time on their lines, which spares parsing those.
  recognises: (head) =>
    !head.includes('"timestamp":') &&
    hasRecord<Line>(head, '"role"', ({ type, role, message }) => !type && role === "user" && message?.content),
  readWhole,
};
