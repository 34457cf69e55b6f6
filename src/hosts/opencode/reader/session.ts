// An OpenCode session as events.
import { shortHash } from "../../../../vault-schema/short-hash.ts";
import type { EventBase } from "../../events.ts";
import { type Emit, type Reading, readEach } from "../../reading/reader.ts";
import { shellUsualIn } from "../../reading/tools.ts";
import { type Message, type Part, type SessionInfo, TYPED_COMMAND_NOTICE } from "./format.ts";
import { RETURNS_REPORT, resultOf, toolOf } from "./tools.ts";
import { asVersion1, type StoredSession } from "./version-2.ts";

type Listener = Pick<Reading, "emit" | "skip" | "wantsShown">;

const KNOWN_PARTS = /^(?:text|tool|reasoning|file|agent|skill|subtask|compaction|step-\w+|snapshot|patch|retry)$/;
/** A skill typed as a slash command is stored as its body, followed by this and then the arguments. */
const SKILL_FOOTER =
  /\nBase directory for this skill: [^\n]*[\\/]([^\n\\/]+)[\\/]?\nRelative paths in this skill[^\n]*/;

/** `opencode run` has no one to ask. */
function isHeadless({ permission }: SessionInfo): boolean {
  return (
    Array.isArray(permission) && permission.some((rule) => rule.permission === "question" && rule.action === "deny")
  );
}

/** `opencode run` puts quotes around an argument that holds a space. */
function unquoted(text: string): string {
  return text.includes(" ") && /^"[^"\\]*(?:\\.[^"\\]*)*"$/s.test(text)
    ? text.slice(1, -1).replaceAll('\\"', '"')
    : text;
}

function ownText(parts: Part[]): string {
  return parts
    .filter(({ type, synthetic, ignored }) => type === "text" && !synthetic && !ignored)
    .map(({ text }) => text)
    .join("\n");
}

function readUser(parts: Part[], base: EventBase, emit: Emit): void {
  const text = ownText(parts);
  const skill = SKILL_FOOTER.exec(text);
  const command = skill?.[1] ?? parts.find(({ type }) => type === "subtask" || type === "skill")?.command;
  const typed = skill ? text.slice(skill.index + skill[0].length).trim() : text;
  if (parts.some(({ type }) => type === "compaction")) emit({ ...base, type: "compaction" });
  else if (typed !== "" || command || parts.some(({ type }) => type === "file")) {
    const id = `${base.id} ${shortHash(text)}`;
    emit({ ...base, id, type: "prompt", text: unquoted(typed), command });
  }
}

function readAssistant(
  { info, parts }: Message,
  base: EventBase,
  { byPerson, folder }: { byPerson: boolean; folder: string | undefined },
  { emit, skip, wantsShown }: Listener,
): void {
  for (const part of parts) {
    const text = ownText([part]);
    if (text.trim() !== "") emit({ ...base, type: "reply", text });
    if (part.type !== "tool") continue;
    const { callID: callId = "", state = {} } = part;
    const known = toolOf(part, shellUsualIn(folder));
    if (!known) skip("unknownTools", part.tool);
    const tool = known ?? { kind: "other" };
    const returnsReport = RETURNS_REPORT.test(part.tool ?? "");
    emit({
      ...base,
      id: `${base.id} ${callId}`,
      type: "call",
      callId,
      tool,
      input: state.input ?? {},
      returnsReport,
      byPerson,
    });
    const result = tool.kind === "other" ? undefined : resultOf(state, tool);
    if (result) emit({ ...base, time: state.time?.end ?? base.time, type: "result", callId, ...result });
    if (wantsShown) emit({ ...base, type: "shown", kind: "output", text: state.output ?? state.error, callId });
  }
  if (info.error?.name === "MessageAbortedError") emit({ ...base, type: "interrupt" });
}

function emitShown({ info, parts }: Message, base: EventBase, emit: Emit): void {
  for (const { type, text, synthetic } of parts) {
    if (type === "file") emit({ ...base, type: "shown", kind: "hidden" });
    if (type !== "text") continue;
    if (info.role === "user") emit({ ...base, type: "shown", kind: synthetic ? "given" : "prompt", text });
    else if (info.summary === true) emit({ ...base, type: "shown", kind: "report", text });
  }
}

export function readSession({ info, messages: stored }: StoredSession, listener: Listener): void {
  const { emit, skip, wantsShown } = listener;
  const agent = info.parentID ? info.id : undefined;
  const headless = agent === undefined && isHeadless(info);
  const messages = asVersion1(stored, skip);
  let folder = messages.find((one) => one.info?.move)?.info.move?.from ?? info.directory ?? info.location?.directory;
  emit({ type: "context", session: info.parentID || info.id, cwd: folder, headless });
  let byPerson = false;
  readEach(messages, skip, (message) => {
    // A fork copies messages under new ids but keeps their times, so events go by those and count once.
    const time = message.info.time?.created ?? Number.NaN;
    const base = { id: `${time}${agent ?? ""}`, time, agent };
    for (const { type = "" } of message.parts) if (!KNOWN_PARTS.test(type)) skip("unknownLines", type);
    if (message.info.move) {
      folder = message.info.move.to;
      emit({ type: "context", cwd: folder });
    } else if (message.info.role === "user") {
      byPerson = message.parts.some(({ text, synthetic }) => synthetic && text === TYPED_COMMAND_NOTICE);
      readUser(message.parts, base, emit);
    } else if (message.info.summary !== true) readAssistant(message, base, { byPerson, folder }, listener);
    if (wantsShown) emitShown(message, base, emit);
  });
}
