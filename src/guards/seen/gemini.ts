import { dirname, join } from "node:path";
import { type Message, partsOf, textOf } from "../../capture/readers/gemini/format.ts";
import { parseSession } from "../../capture/readers/gemini/log.ts";
import { responseOf, resultOf, toolOf } from "../../capture/readers/gemini/tools.ts";
import { listFiles, readText } from "../../vault/files.ts";
import type { Format, Seen } from "./seen.ts";

const DELEGATES = /^(?:invoke_agent|delegate_to_agent|codebase_investigator|generalist|write_todos)$/;

function seenIn({ type, content, toolCalls = [], timestamp: time = "" }: Message): Seen[] {
  const text = textOf(content);
  const parts = [content, ...toolCalls.map(({ result }) => result)].flatMap(partsOf);
  const hidden: Seen[] = parts.some((part) => "inlineData" in part) ? [{ kind: "hidden", text: "", time }] : [];
  if (type === "user") {
    if (text === "") return hidden;
    return [{ kind: text.includes("<state_snapshot>") ? "given" : "prompt", text, time }, ...hidden];
  }
  if (type !== "gemini") return [];
  const work = toolCalls.flatMap((made): Seen[] => {
    const call = { tool: toolOf(made), input: made.args };
    const output = (call.tool.kind === "shell" && resultOf(made, call.tool)?.output) || responseOf(made).text;
    return [
      { kind: "call", text: "", call, time },
      { kind: DELEGATES.test(made.name ?? "") ? "report" : "output", text: output, call, time },
    ];
  });
  return [{ kind: "reply", text, time }, ...work, ...hidden];
}

export const gemini: Format = {
  read: (path) => parseSession(readText(path) ?? "", () => {}).messages.flatMap(seenIn),
  /** They lie in a folder named for the session, whose id begins with the end of this file's name. */
  subagentFiles(path) {
    const id = /-(\w{8})\.jsonl?$/.exec(path)?.[1];
    return listFiles(dirname(path), "").flatMap((name) => (id && name.startsWith(id) ? join(dirname(path), name) : []));
  },
};
