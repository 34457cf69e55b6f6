import { join } from "node:path";
import { transcriptsIn } from "../../disk.ts";
import type { LineReader } from "../../reading/reader.ts";
import { readLine } from "./line.ts";
import { relevantText } from "./skim.ts";

/** A conversation line, or bookkeeping that can fill the start of a file. Quotes inside a JSON string are escaped. */
const SIGNS = [
  /"parentUuid": ?(?:null|")/,
  /"type": ?"(?:summary|file-history-snapshot|queue-operation|permission-mode|last-prompt|api-request)"/,
  /^(?=.*"type": ?"(?:user|assistant)")(?=.*"message": ?\{)(?=.*"sessionId": ?")/m,
];

export const reader: LineReader = {
  host: "claude-code",
  recognises: (head) => SIGNS.some((sign) => sign.test(head)),
  subagentFiles: (path) =>
    transcriptsIn(join(path.replace(/\.jsonl$/, ""), "subagents"), (name) => name.endsWith(".jsonl")),
  readLines: (reading) => (bytes) => {
    const text = relevantText(bytes, reading);
    if (text !== undefined) readLine(JSON.parse(text), reading);
  },
};
