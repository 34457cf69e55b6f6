import { basename, dirname, join } from "node:path";
import { readEach } from "../damage.ts";
import { namesIn } from "../listing.ts";
import type { WholeReader } from "../reader.ts";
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
  readWhole({ path, emit, skip }, text) {
    const session = parseSession(text, skip);
    const agent = session.kind === "subagent" ? session.sessionId : undefined;
    const isNested = agent !== undefined && basename(dirname(dirname(path))) === "chats";
    const cwd = projectFolder(path, session, text);
    emit({ type: "context", session: isNested ? basename(dirname(path)) : session.sessionId, cwd });
    readEach(session.messages, skip, (message) => readMessage(message, agent, emit));
  },
};
