// Three quarters of a transcript's bytes are bookkeeping, thinking and file contents. They are told by a line's first
// bytes and never decoded. A line that is laid out in any other way is parsed in full, to the same effect.
import type { Reading } from "../../reading/reader.ts";
import { isLook } from "./background.ts";
import { BOOKKEEPING } from "./format.ts";
import { agentOfTask } from "./line.ts";

const HEAD_BYTES = 640;
const CLOSING_BRACE = 0x7d;

/** Captures the type of the line, of its progress or of its attachment. It always matches, so it never backtracks. */
const KIND =
  /^\{(?:"(?!type")\w+":(?:"[^"\\]*"|\w+),)*(?:"type":"([\w-]+)"(?:,"data":\{"type":"(\w+)")?|"attachment":\{"type":"(\w+)")?/;

/** The client's own order of keys, on which all that follows relies. */
const CONVERSATION = /^\{"parentUuid":[^,]*,"isSidechain":/;
const NEEDED_BEFORE_DETAILS = /"uuid":"[^"]+","timestamp":"[^"]+"$/;

// A search is quick if it starts with a rare character, and a quote is JSON's commonest.
const RESULT = /\[\{(?<="role":"user","content":..)(?:"type":"tool_result",)?"tool_use_id":"([\w-]+)"/y;
const THINKING = /\[\{(?<="content":..)"type":"thinking"/y;
const SIDECHAIN = 'Sidechain":true';

// Inside a JSON string a quote is escaped, so these can only be the line's own structure.
const NEXT_BLOCK = Buffer.from('},{"');
const RUN_TOGETHER = Buffer.from('}{"');
const [BEFORE_DETAILS, DETAILS] = [',"tool', Buffer.from('UseResult":{')];

/** Files that the person named or had open, their instructions, and what their hooks and editor said. */
const SHOWN_ATTACHMENT =
  /^(?:file|\w*_file\w*|selected_lines\w*|nested_memory|instructions|session_context|diagnostics|hook_(?:success|additional_context))$/;

function isBookkeeping(head: string, { wantsShown }: Reading): boolean {
  const [, type, progress, attachment] = KIND.exec(head) ?? [];
  if (attachment !== undefined)
    return attachment !== "queued_command" && !(wantsShown && SHOWN_ATTACHMENT.test(attachment));
  if (progress !== undefined) return type === "progress" && progress !== "agent_progress";
  return type !== undefined && BOOKKEEPING.has(type);
}

function startOfDetails(line: Buffer, from: number): number {
  const found = line.indexOf(DETAILS, from);
  const start = found - BEFORE_DETAILS.length;
  return found >= 0 && line.toString("latin1", start, found) === BEFORE_DETAILS ? start : -1;
}

/** The JSON that is worth parsing: none of the line, its start, or all of it. */
export function relevantText(line: Buffer, reading: Reading): string | undefined {
  if (line[line.length - 1] !== CLOSING_BRACE) return line.toString();
  const head = line.toString("latin1", 0, HEAD_BYTES);
  if (isBookkeeping(head, reading)) return line.includes(RUN_TOGETHER) ? line.toString() : undefined;
  if (!CONVERSATION.test(head)) return line.toString();
  // The lines of an old client's subagents are told apart by their chain of ids, so none can be left out.
  if (head.includes(SIDECHAIN) && !head.includes('"agentId":')) return line.toString();

  const blocks = head.indexOf("[{");
  if (blocks < 0) return line.toString();
  RESULT.lastIndex = THINKING.lastIndex = blocks;
  const callId = RESULT.exec(head)?.[1];
  if (callId === undefined) return THINKING.test(head) && !line.includes(NEXT_BLOCK) ? undefined : line.toString();

  // The details repeat the output, and for an edit hold the whole file.
  const details = startOfDetails(line, blocks);
  const start = details < 0 ? line : line.subarray(0, details);
  const isAwaited = reading.mayAwait(callId) || agentOfTask(callId, reading) !== undefined || isLook(callId, reading);
  if (!isAwaited && !start.includes(NEXT_BLOCK)) return undefined;
  const text = start.toString();
  if (details < 0) return text;
  const isEnough = head.includes('"type":"user"') && NEEDED_BEFORE_DETAILS.test(text.slice(-120));
  return isEnough && !text.includes('_error":true') && !head.includes('data":{') ? `${text}}` : line.toString();
}
