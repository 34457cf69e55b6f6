import { memoized } from "../../vault-schema/memo.ts";
import { names } from "./command.ts";
import { type Action, actionsOf, programsOf } from "./risk/actions.ts";
import { pathsWrittenBy } from "./risk/files.ts";
import { harmsOf } from "./risk/hard-to-undo.ts";
import { DEPLOY, PUBLISH } from "./risk/harms.ts";
import { addressesOf, DOWNLOADERS, staysOnThisMachine, uploads, writesThroughApi } from "./risk/network.ts";
import { command } from "./risk/risk.ts";
import { isScratch } from "./written-files.ts";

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

export const STANDARD_PROGRAMS =
  names(`. : [ alias awk basename bash cat cd chmod chown cmp command cp cut date df diff dirname du echo
  env eval exit export false find grep head kill ln ls mkdir mktemp mv printf ps pwd read rm rmdir sed seq set sh sleep sort
  source stat tail tar tee test touch tr trap true type uname uniq unset wait wc which xargs yes`);

/** Part of every shell, though too like English or other languages to tell a command by. */
const KEYWORDS = names("break continue declare getopts let local readonly return shift shopt ulimit umask");

const SENDS: [phrase: string, pattern: RegExp][] = [
  ["pushes to the remote", command("git|jj|hg|sl", "push")],
  ["opens a pull request", command("gh|glab|tea", "pr|mr create")],
  ["merges a pull request", command("gh|glab|tea", "pr|mr merge")],
  ["updates a pull request", command("gh|glab", "pr|mr edit|update|comment|note|review|ready|close|reopen")],
  ["writes to the issue tracker", command("gh|glab", "issue create|edit|update|comment|note|close|reopen")],
  ["starts a CI run", /^gh (?:workflow run|run rerun)|^glab ci (?:run|retry)/],
  ["runs commands on another machine", command("ssh")],
];

function sentBy(action: Action): string[] {
  if (action.harmless) return [];
  const phrases = SENDS.filter(([, pattern]) => pattern.test(action.line)).map(([phrase]) => phrase);
  if (/^(?:gh|glab) api /.test(action.line) && writesThroughApi(action))
    phrases.push("writes through the code host's API");
  const outward = harmsOf(action).filter(
    ({ reachesOut, reason }) =>
      reachesOut && (phrases.length === 0 || reason === PUBLISH.reason || reason === DEPLOY.reason),
  );
  phrases.push(...outward.map(({ reason }) => reason));
  if (uploads(action)) phrases.push("uploads a file");
  else if (DOWNLOADERS.has(action.program) && !staysOnThisMachine(action)) {
    const host = /\/\/(?:[^/@]*@)?([\w.-]+)/.exec(addressesOf(action)[0] ?? "")?.[1];
    phrases.push(host ? `sends a request to ${host}` : "sends a web request");
  }
  return phrases;
}

function neededPrograms(action: Action): string[] {
  const isOwnScript =
    action.runners.length === 0 && /^[^/~]*\//.test(action.argv[0] ?? "") && !action.argv[0]?.startsWith("/");
  if (action.place !== "here" || isOwnScript) return [];
  return programsOf(action)
    .slice(0, 1)
    .filter((name) => /^\w[\w.+-]*$/.test(name) && !STANDARD_PROGRAMS.has(name) && !KEYWORDS.has(name));
}

export const effectsOf = memoized(
  (commandText): Effects => {
    const { actions } = actionsOf(commandText);
    const gather = (of: (action: Action) => string[]): string[] => [...new Set(actions.flatMap(of))];
    return {
      programs: gather(neededPrograms),
      writes: gather(pathsWrittenBy).filter((path) => !isScratch(path)),
      sends: gather(sentBy),
      destroys: gather((action) => harmsOf(action).flatMap(({ destroys }) => destroys ?? [])),
    };
  },
  { most: 1000 },
);
