import { basename, dirname, join } from "node:path";
import { namesIn, transcriptsIn } from "../../reading/listing.ts";
import { readEach, type WholeReader } from "../../reading/reader.ts";
import { projectFolder } from "./folder.ts";
import { parseSession } from "./log.ts";
import { readMessage } from "./messages.ts";

const SIGN = /^\s*\{\s*(?="(?:sessionId|projectHash)")[^{}[\]]*"projectHash":\s*"/;

/** Beside `chats` lie checkpoints, logs and saved output, which are no transcripts. */
function chatFolders(tmp: string): string[] {
  return namesIn(tmp).map((project) => join(tmp, project, "chats"));
}

export const gemini: WholeReader = {
  host: "gemini",
  historyFolders(home, env) {
    const root = env.GEMINI_CLI_HOME || home;
    const tmp = join(root, ".gemini", "tmp");
    // Under the macOS sandbox the client keeps its history in `.cache`.
    const folders = [tmp, join(root, ".cache", ".gemini", "tmp")].flatMap(chatFolders);
    return folders.length > 0 ? folders : [tmp];
  },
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
