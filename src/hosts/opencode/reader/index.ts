import type { DatabaseReader, Reading, WholeReader } from "../../reading/reader.ts";
import { changedSessions } from "./database.ts";
import { readSession } from "./session.ts";
import type { StoredSession } from "./version-2.ts";

/** Some versions print a line of progress before the JSON. Its two keys may come in either order. */
const EXPORT_START = /^\s*(?:Exporting session: \S+\s*)?\{\s*"(?:info"\s*:\s*\{|messages"\s*:\s*\[)/;
/** What a session or a message of OpenCode's has, and Gemini CLI's list of messages has not. */
const OWN_FIELD = /"(?:projectID|sessionID|directory)"\s*:|"time"\s*:\s*\{[^{}]*"created"/;

export const databaseReader: DatabaseReader = {
  host: "opencode",
  fileName: /^opencode[\w.-]*\.db$/i,
  recognises: (head) => head.startsWith("SQLite format 3\0"),
  *readSessions(reading) {
    for (const session of changedSessions(reading)) yield (emit) => readSession(session, { emit, skip: reading.skip });
  },
};

export const exportReader: WholeReader = {
  host: "opencode",
  recognises: (head) => EXPORT_START.test(head) && OWN_FIELD.test(head),
  readWhole: (reading, text) => readSession(JSON.parse(text.slice(text.indexOf("{"))), reading),
};

export function readMessages(messages: unknown[], reading: Reading): void {
  readSession({ info: { id: "" }, messages: messages as StoredSession["messages"] }, reading);
}
