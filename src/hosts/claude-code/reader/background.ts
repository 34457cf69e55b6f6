// How Claude Code tells of a command in the background: by a notice as it ends, and to an agent that looks.
import type { EventBase } from "../../events.ts";
import { isJob, reportJob } from "../../reading/background.ts";
import { type Block, textOf } from "../../reading/blocks.ts";
import type { Reading } from "../../reading/reader.ts";
import { tagged } from "./format.ts";

const STARTED =
  /^Command (?:running in background|was manually backgrounded|did not complete within)[^\n]*?ID: ([\w-]+)/;
const NOTICE = /<(task|bash)-notification>.*?<\/\1-notification>/gs;
/** At the very end, since the agent's own description comes before it. */
const EXIT_CODE = /exit code:? (-?\d+)\)?\.?$/;
const OUTPUT_FILE = /[\\/]tasks[\\/]([\w-]+)\.output\b/;
/** It prints one file, or that file's end, and nothing else. */
const PRINTS_END = /^(?:sleep \d+ *(?:&&|;) *)?(?:cat|tail|Get-Content) (?:[^|;&\n]|(?<=2>)&)+(?:\| *tail[\w -]*)?$/i;
const LINE_NUMBER = /^ *\d+[→\t]/gm;

export function jobStartedBy(output: string): string | undefined {
  return STARTED.exec(output)?.[1];
}

function exitCodeOf(status: string | undefined, code: string | undefined): number | undefined {
  if (code !== undefined) return Number(code);
  if (status === "completed") return 0;
  if (status === "failed") return 1;
  return status === "killed" || status === "stopped" ? -1 : undefined;
}

export function readNotices(text: string, base: EventBase, reading: Reading): void {
  if (!text.includes("-notification>")) return;
  for (const [notice] of text.matchAll(NOTICE)) {
    const code = EXIT_CODE.exec(tagged(notice, "summary") ?? "")?.[1];
    const job = tagged(notice, "task-id") ?? tagged(notice, "shell-id") ?? "";
    reportJob(reading, base, job, { exitCode: exitCodeOf(tagged(notice, "status"), code) });
  }
}

function jobShownBy({ name = "", input = {} }: Block): unknown {
  if (name.endsWith("Output")) return input.task_id ?? input.bash_id;
  const { file_path: path, command, limit } = input;
  if (name === "Read") return limit === undefined && OUTPUT_FILE.exec(String(path))?.[1];
  if (typeof command !== "string" || !command.includes(".output")) return undefined;
  return PRINTS_END.test(command) && OUTPUT_FILE.exec(command)?.[1];
}

/** Remembers a call whose answer will be the output of a job. */
export function noteLook(call: Block, reading: Reading): void {
  const job = jobShownBy(call);
  if (typeof job !== "string" || !isJob(reading, job)) return;
  reading.memory.looks = "yes";
  reading.memory[`look ${call.id}`] = job;
}

/** Most transcripts have none, which spares a look-up for each result. */
export function isLook(callId: string, { memory }: Reading): boolean {
  return memory.looks !== undefined && `look ${callId}` in memory;
}

export function readLook({ tool_use_id: callId, content, is_error }: Block, base: EventBase, reading: Reading): void {
  const job = reading.memory[`look ${callId}`] ?? "";
  delete reading.memory[`look ${callId}`];
  const text = textOf(content);
  if (is_error || text.startsWith("<persisted-output>")) return;
  if (!/^<(?:retrieval_)?status>/.test(text)) {
    reportJob(reading, base, job, { output: text.replace(LINE_NUMBER, "") });
    return;
  }
  const [fields = ""] = text.split(/<(?:output|stdout|stderr)>/, 1);
  reportJob(reading, base, job, {
    exitCode: exitCodeOf(tagged(fields, "status"), tagged(fields, "exit_code")),
    output: ["output", "stdout", "stderr"].map((tag) => tagged(text, tag) ?? "").join("\n"),
  });
}
