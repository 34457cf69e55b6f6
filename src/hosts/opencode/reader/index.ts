import type { DatabaseReader, WholeReader } from "../../reading/reader.ts";
import { changedSessions } from "./database.ts";
import { databases } from "./location.ts";
import { readSession } from "./session.ts";

/** Some versions print a line of progress before the JSON. */
const EXPORT = /^\s*(?:Exporting session: \w+\s*)?\{\s*"info":\s*\{[^{}]*"id":\s*"ses_/;

export const opencode: DatabaseReader = {
  host: "opencode",
  historyFolders: databases,
  recognises: (head) => head.startsWith("SQLite format 3\0"),
  *readSessions(reading) {
    for (const session of changedSessions(reading)) yield (emit) => readSession(session, { emit, skip: reading.skip });
  },
};

export const opencodeExport: WholeReader = {
  host: "opencode",
  historyFolders: () => [],
  recognises: (head) => EXPORT.test(head),
  readWhole: (reading, text) => readSession(JSON.parse(text.slice(text.indexOf("{"))), reading),
};
