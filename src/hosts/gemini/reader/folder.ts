// A session names its project only by a hash. The path lies beside it, or else somewhere in its text.

import { createHash } from "node:crypto";
import { readFileSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { namesAt, textAt } from "../../disk.ts";
import { UNKNOWN_FOLDER } from "../../events.ts";
import type { Session } from "./format.ts";
import { parseSession } from "./log.ts";
import { responseOf } from "./tools.ts";

/** As it stands in JSON text. It may run on into a sentence, since a folder's name may hold spaces. */
const PATH = /(?:(?<![\w.:/])\/|(?<=\\n)\/|\b[a-z]:\\\\)(?:[^"\\\n]|\\\\){2,260}/gi;
const PATH_END = /(?=[\\/\s:,;'`)]|\.(?:\s|$))|$/g;
const ABSOLUTE = /^(?:\/|[a-z]:[\\/])/i;
const MAX_CANDIDATES = 20_000;
const MAX_NEIGHBOURS = 20;
const MAX_NEIGHBOUR_BYTES = 4 * 1024 * 1024;

/** The project that one of the client's folders is for, which newer clients note in it. */
export function markedRoot(folder: string): string | undefined {
  return textAt(folder, ".project_root")?.trim() || undefined;
}

function hashedRoot(text: string, hash: string | undefined): string | undefined {
  const tried = new Set<string>();
  for (const quoted of new Set(text.match(PATH))) {
    const path = quoted.replaceAll("\\\\", "\\");
    for (const { index } of path.matchAll(PATH_END)) {
      const candidate = path.slice(0, index);
      if (tried.has(candidate)) continue;
      if (createHash("sha256").update(candidate).digest("hex") === hash) return candidate;
      if (tried.add(candidate).size > MAX_CANDIDATES) return undefined;
    }
  }
  return undefined;
}

/** A tool that was given a path from the root answers with the whole one. */
function answeredRoot({ messages }: Session): string | undefined {
  for (const call of messages.flatMap((message) => message.toolCalls ?? [])) {
    const typed = call.args?.file_path ?? call.args?.dir_path ?? ".";
    if (call.name === "run_shell_command" || typeof typed !== "string" || ABSOLUTE.test(typed)) continue;
    const line = responseOf(call).text.slice(0, 600).split("\n", 1)[0] ?? "";
    const said = /(?:listing for|within|file:|File not found:) (\/.*?)(?:[.:]? \(|\. |, sorted|[.:]?$)/.exec(line)?.[1];
    const tail = typed === "." ? "" : `/${typed.replace(/^\.\/|\/$/g, "")}`;
    if (said?.endsWith(tail)) return said.slice(0, said.length - tail.length);
  }
  return undefined;
}

/** The deepest folder that holds every file given by its whole path. */
function sharedFolder({ messages }: Session): string | undefined {
  const [first, ...others] = messages
    .flatMap((message) => message.toolCalls ?? [])
    .map(({ args }) => args?.file_path ?? args?.absolute_path)
    .filter((path): path is string => typeof path === "string" && ABSOLUTE.test(path))
    .map((path) => path.split(/[\\/]/).slice(0, -1));
  const differs = first?.findIndex((name, depth) => others.some((other) => other[depth] !== name)) ?? 0;
  const shared = differs < 0 ? first : first?.slice(0, differs);
  // Anything shorter is a home folder or above.
  return shared && shared.length > 3 ? shared.join("/") : undefined;
}

function provenRoot(session: Session, text: string): string | undefined {
  return hashedRoot(text, session.projectHash) ?? answeredRoot(session);
}

function neighboursRoot(chats: string, hash: string | undefined): string | undefined {
  const names = namesAt(chats).filter((name) => name.startsWith("session-"));
  for (const path of names.slice(0, MAX_NEIGHBOURS).map((name) => join(chats, name))) {
    try {
      const stats = statSync(path);
      if (!stats.isFile() || stats.size > MAX_NEIGHBOUR_BYTES) continue;
      const text = readFileSync(path, "utf8");
      const session = parseSession(text, () => {});
      const root = session.projectHash === hash ? provenRoot(session, text) : undefined;
      if (root) return root;
    } catch {
      // Its damage is reported when its own turn comes.
    }
  }
  return undefined;
}

/** With no evidence at all, the hash still keeps one project's sessions together and apart from others. */
export function projectFolder(path: string, session: Session, text: string): string {
  const chats = basename(dirname(dirname(path))) === "chats" ? dirname(dirname(path)) : dirname(path);
  const hash = session.projectHash;
  const root =
    markedRoot(dirname(chats)) ?? provenRoot(session, text) ?? neighboursRoot(chats, hash) ?? sharedFolder(session);
  return root ?? `${UNKNOWN_FOLDER}gemini-${String(hash).slice(0, 8)}`;
}
