import { basename, dirname } from "node:path";
import { transcriptsIn } from "../../disk.ts";
import { readEach, type WholeReader } from "../../reading/reader.ts";
import { shellUsualIn } from "../../reading/tools.ts";
import { projectFolder } from "./folder.ts";
import { parseSession } from "./log.ts";
import { readMessage } from "./messages.ts";

const SIGN = /^\s*\{\s*(?="(?:sessionId|projectHash)")[^{}[\]]*"projectHash":\s*"/;

/** In the client's opening message, as it stands in JSON text. */
const ON_WINDOWS = /(?:<session_context>|This is the Gemini CLI)[^"]{0,400}My operating system is: win32/;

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
    const chat = { ...reading, agent, shell: ON_WINDOWS.test(text) ? "powershell" : shellUsualIn(cwd) } as const;
    readEach(session.messages, skip, (message) => readMessage(message, chat));
  },
};
