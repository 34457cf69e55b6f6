import { memoized } from "../../vault-schema/memo.ts";
import { names } from "../text/word-list.ts";
import { DEPLOY, PUBLISH } from "../tools/harms.ts";
import { hasRole, rowsOf } from "../tools/index.ts";
import { type Action, actionsOf, LATEST_COMMANDS, programsOf } from "./actions.ts";
import { pathsWrittenBy } from "./risk/files.ts";
import { harmsOf } from "./risk/hard-to-undo.ts";
import { addressesOf, staysOnThisMachine, uploads } from "./risk/network.ts";
import { isCmdlet } from "./shell/windows/names.ts";
import { isScratch } from "./shell/written-files.ts";
import { sendsData } from "./writes.ts";

export interface Effects {
  /** Programs that must be installed: no built-ins, standard utilities or scripts of the project. */
  programs: string[];
  /** Paths, as typed. Temporary files are left out. */
  writes: string[];
  /** Phrases that complete "It …": "pushes to the remote". */
  sends: string[];
  /** Phrases that complete "It could destroy …". A path stands in backticks. */
  destroys: string[];
}

/** Part of every shell, though too like English or other languages to tell a command by. */
const KEYWORDS = names("break continue declare getopts let local readonly return shift shopt ulimit umask");

const SENDS = rowsOf("sends");

function sentBy(action: Action): string[] {
  if (action.harmless) return [];
  const phrases = SENDS.filter(([, pattern]) => pattern.test(action.line)).map(([phrase]) => phrase);
  if (/^(?:gh|glab) api /.test(action.line) && sendsData(action)) phrases.push("writes through the code host's API");
  const outward = harmsOf(action).filter(
    ({ reachesOut, reason }) =>
      reachesOut && (phrases.length === 0 || reason === PUBLISH.reason || reason === DEPLOY.reason),
  );
  phrases.push(...outward.map(({ reason }) => reason));
  if (uploads(action)) phrases.push("uploads a file");
  else if (hasRole(action.program, "downloader") && !staysOnThisMachine(action)) {
    const host = /\/\/(?:[^/@]*@)?([\w.-]+)/.exec(addressesOf(action)[0] ?? "")?.[1];
    phrases.push(host ? `sends a request to ${host}` : "sends a web request");
  }
  return phrases;
}

function neededPrograms(action: Action): string[] {
  const isOwnScript =
    action.runners.length === 0 && /^[^/~]*\//.test(action.argv[0] ?? "") && !action.argv[0]?.startsWith("/");
  const { program, shell } = action.command;
  const isBuiltIn =
    isCmdlet(program) || (shell !== undefined && hasRole(action.program, "fileTool", "looker", "filter"));
  if (action.place !== "here" || isOwnScript || isBuiltIn) return [];
  return programsOf(action)
    .slice(0, 1)
    .filter((name) => /^\w[\w.+-]*$/.test(name) && !hasRole(name, "standard") && !KEYWORDS.has(name));
}

export const effectsOf = memoized((commandText): Effects => {
  const { actions } = actionsOf(commandText);
  const gather = (of: (action: Action) => string[]): string[] => [...new Set(actions.flatMap(of))];
  return {
    programs: gather(neededPrograms),
    writes: gather(pathsWrittenBy).filter((path) => !isScratch(path)),
    sends: gather(sentBy),
    destroys: gather((action) => harmsOf(action).flatMap(({ destroys }) => destroys ?? [])),
  };
}, LATEST_COMMANDS);
