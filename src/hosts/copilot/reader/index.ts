import type { LineReader, Reading } from "../../reading/reader.ts";
import { hasRecord } from "../../reading/records.ts";
import type { Line } from "./format.ts";
import { readLine } from "./line.ts";

/** The second is for a transcript whose start was cut off. */
const SIGNS = ["session.start", "tool.execution_start"];
const HEADLESS = /^.{0,200}running in non-interactive mode/s;

/** Only the system message says that a script started the session, and it may come after the first prompt. */
function readLines(reading: Reading): (bytes: Buffer) => void {
  let firstPrompt: Line | undefined;
  return (bytes) => {
    const line: Line = JSON.parse(bytes.toString());
    const { memory } = reading;
    if (line.type === "system.message" && !line.agentId) {
      reading.emit({ type: "context", headless: HEADLESS.test(line.data.content ?? "") });
      memory.began = "yes";
    }
    if (/^(?:hook\.|assistant\.turn_start)/.test(line.type)) return;
    const held = firstPrompt;
    firstPrompt = line.type === "user.message" && !memory.began ? line : undefined;
    reading.isHolding = firstPrompt !== undefined;
    if (held) readLine(held, reading);
    if (firstPrompt) memory.began = "yes";
    else readLine(line, reading);
  };
}

export const reader: LineReader = {
  host: "copilot",
  recognises: (head) => SIGNS.some((sign) => hasRecord<Line>(head, `"${sign}"`, ({ type }) => type === sign)),
  readLines,
};
