// How Gemini CLI tells of a command in the background. Its notice says "successfully" whatever the exit code, so only
// its list of processes is believed.
import type { EventBase } from "../../events.ts";
import { reportJob } from "../../reading/background.ts";
import type { Reading } from "../../reading/reader.ts";
import type { ToolCall } from "./format.ts";
import { responseOf } from "./tools.ts";

const STARTED = /^Command (?:is running in|moved to) background\W+PID: (\d+)/;
const EXITED = /^- \[PID (\d+)\] EXITED: .*`(?: \(Exit Code: (-?\d+)\))?( \(Signal: (?!0\))\w+\))?/s;
const LOG_HEADING = /^(?:Full Log Output|Showing last \d+ of \d+ lines):\n|^Log is empty\.$/;

export function jobStartedBy(call: ToolCall): string | undefined {
  return STARTED.exec(responseOf(call).text)?.[1];
}

export function readLook(call: ToolCall, base: EventBase, reading: Reading): void {
  if (call.name === "read_background_output") {
    const { text } = responseOf(call);
    if (!LOG_HEADING.test(text)) return;
    reportJob(reading, base, String(call.args?.pid), { output: text.replace(LOG_HEADING, "") });
  } else if (call.name === "list_background_processes") {
    for (const process of responseOf(call).text.split(/\n(?=- \[PID )/)) {
      const [, job, code = "-1", signal] = EXITED.exec(process) ?? [];
      if (job) reportJob(reading, base, job, { exitCode: signal ? -1 : Number(code) });
    }
  }
}
