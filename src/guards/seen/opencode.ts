import type { Message, Part } from "../../capture/readers/opencode/format.ts";
import { toolOf } from "../../capture/readers/opencode/tools.ts";
import { readText } from "../../vault/files.ts";
import type { Format, Seen } from "./seen.ts";

const DELEGATES = /^(?:task|todowrite|todoread)$/;

function seenIn(part: Part, { role, summary }: Message["info"]): Omit<Seen, "time">[] {
  const { type, text = "", synthetic, tool = "", state } = part;
  if (type === "file") return [{ kind: "hidden", text: "" }];
  if (type === "text" && role === "user") return [{ kind: synthetic ? "given" : "prompt", text }];
  if (type === "text") return [{ kind: summary === true ? "report" : "reply", text }];
  if (type !== "tool") return [];
  const call = { tool: toolOf(part), input: state?.input };
  return [
    { kind: "call", text: "", call },
    { kind: DELEGATES.test(tool) ? "report" : "output", text: state?.output ?? state?.error ?? "", call },
  ];
}

/** As its plugins are given them. */
export function seenInMessages(messages: Message[]): Seen[] {
  return messages.flatMap(({ info, parts }) =>
    parts.flatMap((part) => seenIn(part, info)).map((seen) => ({ ...seen, time: "" })),
  );
}

/** What `opencode export` prints. */
export const opencode: Format = {
  read(path) {
    const text = readText(path) ?? "";
    return seenInMessages(JSON.parse(text.slice(text.indexOf("{"))).messages);
  },
  subagentFiles: () => [],
};
