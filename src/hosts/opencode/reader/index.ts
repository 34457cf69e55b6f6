import type { DatabaseReader, Reading, WholeReader } from "../../reading/reader.ts";
import { changedSessions } from "./database.ts";
import { readSession } from "./session.ts";
import type { StoredSession } from "./version-2.ts";

/** Some versions print a line of progress before the JSON. */
const EXPORT = /^\s*(?:Exporting session: \w+\s*)?\{\s*"info":\s*\{[^{}]*"id":\s*"ses_/;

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
  recognises: (head) => EXPORT.test(head),
  readWhole: (reading, text) => readSession(JSON.parse(text.slice(text.indexOf("{"))), reading),
};

export function readMessages(messages: unknown[], reading: Reading): void {
  readSession({ info: { id: "" }, messages: messages as StoredSession["messages"] }, reading);
}
