// A session as one JSON document, or as a log of changes to one. The log edits what the model remembers: it drops
// messages at a rewind or a compression, and masks old output. What was done stays done, so none of that removes work.
import { type Reading, readEach } from "../../reading/reader.ts";
import { type Message, type Session, textOf } from "./format.ts";

interface Change extends Partial<Session>, Partial<Message> {
  $set?: Partial<Session>;
  $patch?: Partial<Message> & { updates?: Message[]; removeIds?: string[] };
  $rewindTo?: string;
}

type Messages = Map<string, Message>;

/** Only fills in a result that is missing. */
function applyUpdate(messages: Messages, { id = "", toolCalls = [] }: Partial<Message>): void {
  for (const update of toolCalls) {
    const call = messages.get(id)?.toolCalls?.find((known) => known.id === update.id);
    if (call) call.result ??= update.result;
  }
}

/**
 * To rewrite its history, the client records what it keeps once more under new ids, and then removes the old ones.
 * The copies follow the model's last real message, whose content is plain text.
 */
function dropCopies(messages: Messages, removedIds: Set<string>): void {
  const all = [...messages.values()];
  const removed = all.filter(({ id, type }) => type === "user" && removedIds.has(id));
  const prompts = new Set(removed.map(({ content }) => textOf(content)));
  const lastReal = all.findLastIndex(({ type, content }) => type === "gemini" && typeof content === "string");
  for (const { id, type, content, toolCalls } of all.slice(lastReal + 1)) {
    const isCopy = type === "gemini" ? !toolCalls : prompts.has(textOf(content));
    if (isCopy && !removedIds.has(id)) messages.delete(id);
  }
}

function replaceAll(messages: Messages, kept: Message[]): void {
  const removedIds = new Set(messages.keys());
  for (const message of kept) {
    removedIds.delete(message.id);
    if (messages.has(message.id)) applyUpdate(messages, message);
    else messages.set(message.id, message);
  }
  if (removedIds.size > 0) dropCopies(messages, removedIds);
}

function readLog(text: string, skip: Reading["skip"]): Session {
  const header: Partial<Session> = {};
  const messages: Messages = new Map();
  function readLine(line: string): void {
    if (line.trim() === "") return;
    const change: Change = JSON.parse(line);
    const { $patch, $set, id } = change;
    if ($patch) {
      for (const update of [$patch, ...($patch.updates ?? [])]) applyUpdate(messages, update);
      if ($patch.removeIds) dropCopies(messages, new Set($patch.removeIds));
    } else if (id !== undefined) messages.set(id, { ...change, id });
    else if ($set ?? change.sessionId) {
      const { sessionId, projectHash, kind, messages: kept } = $set ?? change;
      header.sessionId ??= sessionId;
      header.projectHash ??= projectHash;
      header.kind ??= kind;
      if (kept) replaceAll(messages, kept);
    } else if (change.$rewindTo === undefined) skip("unknownLines", change.type ?? Object.keys(change)[0]);
  }
  const lines = text.split("\n");
  readEach(lines.slice(0, -1), skip, readLine);
  // The last line may still be being written.
  readEach(lines.slice(-1), () => {}, readLine);
  return { ...header, messages: [...messages.values()] };
}

/** A document on one line reads as a log's header does. */
export function parseSession(text: string, skip: Reading["skip"]): Session {
  return /^\s*\{[ \t]*\r?\n/.test(text) ? JSON.parse(text) : readLog(text, skip);
}
