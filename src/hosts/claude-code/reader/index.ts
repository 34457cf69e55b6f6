import { join } from "node:path";
import { transcriptsIn } from "../../disk.ts";
import type { LineReader } from "../../reading/reader.ts";
import { hasRecord } from "../../reading/records.ts";
import type { Line } from "./format.ts";
import { readLine } from "./line.ts";
import { relevantText } from "./skim.ts";

/** Bookkeeping that no other host writes, of which a file may hold nothing else. */
const OWN_TYPE = /^(?:summary|file-history-snapshot|queue-operation|permission-mode|last-prompt|api-request)$/;

/** Other hosts have taken over the messages, or the fields around them, but not both. */
function isOwnLine({ type = "", message, sessionId, parentUuid }: Line): boolean {
  const isInSession = sessionId !== undefined || parentUuid !== undefined;
  if (type === "user" || type === "assistant") return isInSession && message?.content !== undefined;
  return OWN_TYPE.test(type) || (/^(?:progress|attachment)$/.test(type) && parentUuid !== undefined);
}

export const reader: LineReader = {
  host: "claude-code",
  recognises: (head) => hasRecord(head, '"type"', isOwnLine),
  subagentFiles: (path) =>
    transcriptsIn(join(path.replace(/\.jsonl$/, ""), "subagents"), (name) => name.endsWith(".jsonl")),
  readLines: (reading) => (bytes) => {
    const text = relevantText(bytes, reading);
    if (text !== undefined) readLine(JSON.parse(text), reading);
  },
};
