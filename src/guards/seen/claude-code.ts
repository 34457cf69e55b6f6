import { join } from "node:path";
import { type Block, type Line, textOf } from "../../capture/readers/claude-code/format.ts";
import { relevantText } from "../../capture/readers/claude-code/skim.ts";
import { toolOf } from "../../capture/readers/claude-code/tools.ts";
import type { Reading } from "../../capture/readers/reader.ts";
import { listFiles } from "../../vault/files.ts";
import { forEachLine } from "./json-lines.ts";
import { type Format, type Seen, type ToolCall, textIn } from "./seen.ts";

const DELEGATES = /^(?:Agent|Task|SendMessage|Workflow)$/;
/** These give back what the agent, or a teammate, wrote into them. */
const NOTEPADS = /^(?:Todo\w+|Task(?:Create|Update|Get|List))$/;
const AGENT_OUTPUT = /<task_type>\w*agent</;
const AGENT_MESSAGE = /^\s*<(?:teammate-message|task-notification>[\s\S]{0,2000}?<summary>Agent)/;
const SUMMARY = "This session is being continued from a previous conversation";
/** Files that the person named or had open, their instructions, and what their hooks and editor said. */
const ATTACHED =
  /"attachment":\{"type":"(?:file|\w*_file\w*|selected_lines\w*|nested_memory|instructions|session_context|diagnostics|hook_(?:success|additional_context))"/;
const HEAD_BYTES = 640;

function read(path: string): Seen[] {
  const seen: Seen[] = [];
  const calls = new Map<string, ToolCall & { name: string }>();
  const reading: Reading = { path, memory: {}, awaits: () => true, mayAwait: () => true, emit() {}, skip() {} };

  function kindOfText(text: string, { isMeta, isCompactSummary, isSidechain, origin }: Line): Seen["kind"] {
    // A summary that opens the transcript is the only record of the outputs before it.
    if (isCompactSummary || text.startsWith(SUMMARY)) return calls.size === 0 ? "given" : "report";
    if (isSidechain || AGENT_MESSAGE.test(text)) return "report";
    return isMeta || (origin?.kind ?? "human") !== "human" ? "given" : "prompt";
  }

  function readBlock(block: Block, line: Line): void {
    const add = (kind: Seen["kind"], text = "", call?: ToolCall): number =>
      seen.push({ kind, text, call, time: line.timestamp ?? "", bySubagent: line.isSidechain === true });
    if (block.type === "text") {
      add(line.type === "assistant" ? "reply" : kindOfText(block.text ?? "", line), block.text);
    } else if (block.type === "tool_use") {
      const call = { tool: toolOf(block), input: block.input, name: block.name ?? "" };
      calls.set(block.id ?? "", call);
      add("call", "", call);
    } else if (block.type === "tool_result") {
      const [call, text] = [calls.get(block.tool_use_id ?? ""), textOf(block.content)];
      const { name = "" } = call ?? {};
      const isReport =
        DELEGATES.test(name) || NOTEPADS.test(name) || (name === "TaskOutput" && AGENT_OUTPUT.test(text));
      add(isReport ? "report" : "output", text, call);
      if (Array.isArray(block.content) && block.content.some(({ type }) => type === "image")) add("hidden");
    } else if (block.type === "image" || block.type === "document") add("hidden");
  }

  function readLine(line: Line): void {
    const { type, attachment, data, message, timestamp: time = "" } = line;
    if (data?.type === "agent_progress") readLine({ timestamp: time, ...data.message, isSidechain: true });
    else if (attachment?.type === "queued_command") {
      const text = textOf(attachment.prompt);
      seen.push({ kind: AGENT_MESSAGE.test(text) ? "report" : "given", text, time });
    } else if (attachment) seen.push({ kind: "given", text: textIn(attachment), time });
    else if ((type === "user" || type === "assistant") && message?.model !== "<synthetic>") {
      const content = message?.content ?? [];
      const blocks = typeof content === "string" ? [{ type: "text", text: content }] : content;
      // An image belongs to the turn that the words beside it begin.
      for (const block of blocks) if (block.type !== "image") readBlock(block, line);
      for (const block of blocks) if (block.type === "image") readBlock(block, line);
    }
  }

  forEachLine(path, (bytes) => {
    const text = relevantText(bytes, reading);
    if (text !== undefined) readLine(JSON.parse(text));
    else if (ATTACHED.test(bytes.toString("latin1", 0, HEAD_BYTES))) readLine(JSON.parse(bytes.toString()));
  });
  return seen;
}

export const claudeCode: Format = {
  read,
  subagentFiles(path) {
    const folder = join(path.replace(/\.jsonl$/, ""), "subagents");
    return listFiles(folder, "").flatMap((name) => (name.endsWith(".jsonl") ? join(folder, name) : []));
  },
};
