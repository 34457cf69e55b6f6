import { basename, dirname } from "node:path";
import { transcriptsIn } from "../../disk.ts";
import { readEach, type WholeReader } from "../../reading/reader.ts";
import { projectFolder } from "./folder.ts";
import { parseSession } from "./log.ts";
import { readMessage } from "./messages.ts";

const SIGN = /^\s*\{\s*(?="(?:sessionId|projectHash)")[^{}[\]]*"projectHash":\s*"/;

export const reader: WholeReader = {
  host: "gemini",
  recognises: (head) => SIGN.test(head),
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
    readEach(session.messages, skip, (message) => readMessage(message, agent, reading));
  },
};
