// One line of Copilot CLI's events as ours.
import type { EventBase } from "../../events.ts";
import { reportJob, startJob } from "../../reading/background.ts";
import type { Reading } from "../../reading/reader.ts";
import { show } from "../../reading/shown.ts";
import { DONE, shellUsualIn } from "../../reading/tools.ts";
import { BOOKKEEPING, type Data, type Line, type Place } from "./format.ts";
import { jobOf, RETURNS_REPORT, resultOf, toolOf } from "./tools.ts";

type ReadData = (data: Data, base: EventBase, reading: Reading) => void;

const TYPED = /^(?:user|command)\b/;
const SLASH_COMMAND = /^\/([\w:-]+)(?:\s+|$)/;

function readPlace(place: Place, session: string | undefined, { emit, memory }: Reading): void {
  const { cwd, gitRoot, branch, repository, hostType = "github", repositoryHost = "github.com" } = place;
  // A remote counts for the first folder, which the session may have left since.
  const remote = session && repository && hostType === "github" ? `https://${repositoryHost}/${repository}` : undefined;
  if (session) emit({ type: "context", session, cwd: gitRoot ?? cwd, remote });
  emit({ type: "context", cwd, branch });
  if (shellUsualIn(cwd)) memory.windows = "yes";
}

const readMessage: ReadData = (data, base, reading) => {
  const { content = "", source = "user", attachments = [] } = data;
  const isTyped = !base.agent && TYPED.test(source) && !data.isAutopilotContinuation;
  const isByAgent = source.startsWith("agent");
  show(reading, base, isTyped ? "prompt" : isByAgent ? "report" : "given", content);
  if (attachments.length > 0) show(reading, base, "hidden");
  if (!isTyped && !(base.agent && (isByAgent || source === "user"))) return;
  const [invocation = "", command] = SLASH_COMMAND.exec(content) ?? [];
  const text = content.slice(invocation.length);
  reading.emit({ ...base, type: "prompt", text, command, queued: data.delivery === "steering" });
};

function readCall(data: Data, base: EventBase, reading: Reading, byPerson = false): void {
  const { toolCallId: callId = "", toolName = "" } = data;
  // The person's own command is announced, and may then be started like any other.
  if (reading.memory.typed === callId) return;
  if (byPerson) reading.memory.typed = callId;
  const tool = toolOf(data, reading.memory.windows ? "powershell" : undefined);
  if (!tool) reading.skip("unknownTools", toolName);
  const made = byPerson ? { byPerson } : { input: data.arguments ?? {}, returnsReport: RETURNS_REPORT.test(toolName) };
  reading.emit({ ...base, type: "call", callId, tool: tool ?? { kind: "other" }, ...made });
}

const readResult: ReadData = (data, base, reading) => {
  const { toolCallId: callId = "" } = data;
  show(reading, base, "output", data.result?.content ?? data.error?.message, callId);
  const [result, job] = [resultOf(data), jobOf(data)];
  const { status, exitCode = 0, output } = result;
  if (reading.awaits(callId)) {
    const known = job !== undefined && status === "unknown" ? startJob(reading, job, callId) : result;
    reading.emit({ ...base, type: "result", callId, ...known });
  } else if (job !== undefined && status !== "unknown") reportJob(reading, base, job, { exitCode, output });
};

const readNotification: ReadData = ({ content, kind = {} }, base, reading) => {
  show(reading, base, kind.type?.startsWith("agent") ? "report" : "given", content);
  if (kind.shellId !== undefined) reportJob(reading, base, kind.shellId, { exitCode: kind.exitCode });
};

/** One that the agent loads has a call of its own. */
const readSkill: ReadData = ({ name, trigger, content }, base, reading) => {
  show(reading, base, "given", content);
  if (!name || trigger !== "user-invoked") return;
  reading.emit({ ...base, type: "call", callId: base.id, tool: { kind: "skill", name } });
  reading.emit({ ...base, type: "result", callId: base.id, ...DONE });
};

const endSubagent: ReadData = ({ toolCallId }, base, { emit }) =>
  emit({ ...base, agent: base.agent ?? toolCallId, type: "reply", text: "", final: true });

const readCompaction: ReadData = ({ success = true, summaryContent }, base, reading) => {
  if (!success) return;
  show(reading, base, "summary", summaryContent);
  reading.emit({ ...base, type: "compaction" });
};

function readReply(text: string | undefined, base: EventBase, { emit }: Reading): void {
  if (text?.trim()) emit({ ...base, type: "reply", text });
}

const READERS = new Map<string, ReadData>([
  ["session.start", ({ context = {}, sessionId }, _, reading) => readPlace(context, sessionId, reading)],
  ["session.resume", ({ context = {} }, _, reading) => readPlace(context, undefined, reading)],
  ["session.context_changed", (place, _, reading) => readPlace(place, undefined, reading)],
  ["session.compaction_complete", readCompaction],
  ["session.context_cleared", readCompaction],
  ["session.task_complete", ({ summary }, base, reading) => readReply(summary, base, reading)],
  ["system.message", ({ content }, base, reading) => show(reading, base, "given", content)],
  ["system.notification", readNotification],
  ["user.message", readMessage],
  ["assistant.message", ({ content }, base, reading) => readReply(content, base, reading)],
  ["tool.user_requested", (data, base, reading) => readCall(data, base, reading, true)],
  ["tool.execution_start", readCall],
  ["tool.execution_complete", readResult],
  ["skill.invoked", readSkill],
  ["skill.invoked_ref", readSkill],
  ["subagent.completed", endSubagent],
  ["subagent.failed", endSubagent],
  ["abort", (_, base, { emit }) => emit({ ...base, type: "interrupt" })],
]);

export function readLine({ type, id, timestamp, agentId, data }: Line, reading: Reading): void {
  const read = READERS.get(type);
  if (read) read(data, { id, time: timestamp, agent: agentId ?? data.parentToolCallId }, reading);
  else if (!BOOKKEEPING.test(type)) reading.skip("unknownLines", type);
}
