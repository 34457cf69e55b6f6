import { basename, dirname, join } from "node:path";
import { type Line, type Payload, textsOf } from "../../capture/readers/codex/format.ts";
import { findScriptCalls } from "../../capture/readers/codex/script-calls.ts";
import { framedResult, toolOf } from "../../capture/readers/codex/tools.ts";
import { patchTool } from "../../capture/readers/patch.ts";
import { listFiles, readText } from "../../vault/files.ts";
import { forEachLine } from "./json-lines.ts";
import type { Format, Seen, ToolCall } from "./seen.ts";

/** The client's own copies of the conversation, and the model's reasoning. */
const UNREAD =
  /^\{"timestamp":"[^"]*",(?:"ordinal":\d+,)?"type":"(?:event_msg|turn_context|compacted|response_item","payload":\{"type":"reasoning)"/;
const DELEGATES = /_agents?$|^(?:send_input|send_message|followup_task|update_plan)$/;
const AGENT_MESSAGE = /^\s*<(?:subagent_notification|user_action)\b/;
const INJECTED = /^\s*(?:<\w|# AGENTS\.md)/;
const THREAD = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}(?=\.jsonl$)/;
const HEAD_BYTES = 160;

/** A script of code mode counts as its patches, and then one command line of all that it runs. */
function callsOf({ name = "shell", arguments: json, action, input = "" }: Payload): ToolCall[] {
  if (name !== "exec") {
    const args = json === undefined ? (action ?? { input }) : JSON.parse(json);
    return [{ tool: toolOf(name, args), input: args }];
  }
  const commands = findScriptCalls(input).flatMap(({ args }) => args.cmd ?? args.command ?? []);
  const patch = input.replaceAll("\\n", "\n");
  const edits = input.includes("*** Begin Patch") ? [{ tool: patchTool(patch), input: patch }] : [];
  return [...edits, { tool: { kind: "shell", command: commands.join("\n") } }];
}

function read(path: string): Seen[] {
  const seen: Seen[] = [];
  const calls = new Map<string, ToolCall | "delegates" | undefined>();

  function readItem(item: Payload, time: string): void {
    const { type = "", role, call_id: id = "", name = "" } = item;
    const add = (kind: Seen["kind"], text = "", call?: ToolCall): number => seen.push({ kind, text, call, time });
    const content = type.endsWith("_output") ? item.output : item.content;
    if (type.endsWith("_output")) {
      const [call, text] = [calls.get(id), textsOf(content).join("\n")];
      const result = framedResult(text);
      if (call === "delegates") add("report", text);
      else add("output", result?.output ?? text, call);
      if (result && "process" in result) calls.set(`process ${result.process}`, call);
    } else if (type === "web_search_call") add("hidden");
    else if (type.endsWith("_call")) {
      const made = callsOf(item);
      const process = name === "write_stdin" && `process ${JSON.parse(item.arguments ?? "{}").session_id}`;
      calls.set(id, DELEGATES.test(name) ? "delegates" : process ? calls.get(process) : made.at(-1));
      for (const call of made) add("call", "", call);
    } else if (type === "agent_message") add("report", textsOf(content).join("\n"));
    else if (type === "message" && role !== "developer") {
      for (const text of textsOf(content)) {
        if (role === "assistant") add("reply", text);
        else add(AGENT_MESSAGE.test(text) ? "report" : INJECTED.test(text) ? "given" : "prompt", text);
      }
    }
    if (Array.isArray(content) && content.some((part) => "image_url" in part)) add("hidden");
  }

  forEachLine(path, (bytes) => {
    if (UNREAD.test(bytes.toString("latin1", 0, HEAD_BYTES))) return;
    const { type, payload = {}, timestamp: time = "" }: Line = JSON.parse(bytes.toString());
    if (type === "response_item") readItem(payload, time);
    else if (type === "session_meta" && payload.history_base) seen.push({ kind: "elsewhere", text: "", time });
  });
  return seen;
}

export const codex: Format = {
  read,
  /** A subagent's rollout is named for its thread, of which the parent was told. */
  subagentFiles(path) {
    const [folder, text] = [dirname(path), readText(path) ?? ""];
    return listFiles(folder, "")
      .filter((name) => name > basename(path) && text.includes(THREAD.exec(name)?.[0] ?? name))
      .map((name) => join(folder, name));
  },
};
