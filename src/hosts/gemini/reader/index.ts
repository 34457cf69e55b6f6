import { basename, dirname } from "node:path";
import { transcriptsIn } from "../../disk.ts";
import { readEach, type WholeReader } from "../../reading/reader.ts";
import { hasRecord } from "../../reading/records.ts";
import { shellUsualIn } from "../../reading/tools.ts";
import { projectFolder } from "./folder.ts";
import type { Session } from "./format.ts";
import { parseSession } from "./log.ts";
import { readMessage } from "./messages.ts";

/** A document may be too long to parse here, and have its messages before its other fields. */
const DOCUMENT = /^\s*\{[^{]*"(?:messages"\s*:\s*\[|projectHash"\s*:)/;
const IN_DOCUMENT = /"projectHash"\s*:\s*"|"type"\s*:\s*"gemini"/;

/** In the client's opening message, as it stands in JSON text. */
const ON_WINDOWS = /(?:<session_context>|This is the Gemini CLI)[^"]{0,400}My operating system is: win32/;

export const reader: WholeReader = {
  host: "gemini",
  recognises: (head) =>
    (DOCUMENT.test(head) && IN_DOCUMENT.test(head)) ||
    hasRecord<Session>(head, '"projectHash"', ({ sessionId, projectHash }) => sessionId && projectHash),
  /** They lie in a folder named for the session, whose id begins with the end of this file's name. */
  subagentFiles(path) {
    const id = /-(\w{8})\.jsonl?$/.exec(path)?.[1];
    return id ? transcriptsIn(dirname(path), (name) => name.startsWith(id)) : [];
  },
  readWhole(reading, text) {
    const { path, emit, skip } = reading;
    const session = parseSession(text, skip);
    const agent = session.kind === "subagent" ? session.sessionId : undefined;
    const isNested = agent !== undefined && basename(dirname(dirname(path))) === "chats";
    const cwd = projectFolder(path, session, text);
    emit({ type: "context", session: isNested ? basename(dirname(path)) : session.sessionId, cwd });
    const chat = { ...reading, agent, shell: ON_WINDOWS.test(text) ? "powershell" : shellUsualIn(cwd) } as const;
    readEach(session.messages, skip, (message) => readMessage(message, chat));
  },
};
