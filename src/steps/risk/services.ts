// Programs whose verbs do not tell what they change: version control, code hosts, web and database clients.

import { CHANGE_SERVICE, DROP_DATA, type Harm, SHARED_BRANCH } from "../../tools/harms.ts";
import { hasRole } from "../../tools/index.ts";
import { STAGES } from "../../tools/vocabulary.ts";
import { type Action, operandsOf } from "../actions.ts";
import { harmOfVerb } from "../meaning.ts";
import { wordsOf } from "../verbs.ts";
import { changesData, onlyQueries, READING_QUERY, sendsData } from "../writes.ts";
import { isHarmlessByRule } from "./rules.ts";

/** Subcommands that others see, or that hand the work to another system. */
const SHARES = /^(?:push|send-email|imap-send|email|dcommit|submit|review|publish|finish|migrate)$/;
const SHARED_NAMES = /^(?:main|master|trunk|develop|dev|next|stable|live|deploy|gh-pages|release(?:[/-].*)?)$/;

function pushesToSharedBranch(action: Action): boolean {
  const operands = operandsOf(action);
  const targets = operands
    .slice(operands.indexOf("push") + 1)
    .map((word) => word.replace(/^.*:(?:refs\/heads\/)?/, ""));
  const isShared = (name: string): boolean => SHARED_NAMES.test(name) || STAGES.has(name) || name === "upstream";
  return action.argv.includes("--all") || targets.some(isShared);
}

function harmOfVersionControl(action: Action): Harm | undefined {
  const { program, subcommands } = action;
  const isPlainPush = /^(?:git|jj git) push$/.test([program, ...subcommands].join(" "));
  if (isPlainPush) return pushesToSharedBranch(action) ? SHARED_BRANCH : undefined;
  if (subcommands[0] === "stash") return undefined;
  const verbs = /^(?:svn|p4|flow)$/.test(subcommands[0] ?? "") ? operandsOf(action) : subcommands;
  return verbs.some((verb) => SHARES.test(verb)) ? SHARED_BRANCH : undefined;
}

function textGivenTo({ argv, command }: Action): string[] {
  const piped = command.pipedFrom.flatMap(({ words }) => words.map(({ value }) => value));
  return [...argv.slice(1), command.input ?? "", ...piped];
}

/** A query that is left to the agent is harmless only on this machine's own database, which no host or variable names. */
function onlyReadsHere({ argv, command }: Action): boolean {
  const settings = command.text.replace(/\s(?:-h ?|--host[ =])(?:localhost|127\.0\.0\.1)(?=\s)/, "");
  const namesServer = /[$=@]|:\/\/|\s(?:-[hS]|--(?:host|server))/.test(settings);
  const namesStage = wordsOf(settings).some((word) => STAGES.has(word));
  const statements = argv.slice(1, -1).filter((word, at) => /\s/.test(word) || /^-(?:[ce]|cmd)$/.test(argv[at] ?? ""));
  return argv.at(-1) === `<${READING_QUERY}>` && statements.length === 0 && !namesServer && !namesStage;
}

function harmOfQuery(action: Action): Harm | undefined {
  const given = textGivenTo(action);
  const runsFile = action.command.reads.length > 0 || given.some((word) => /\.(?:sql|dump|js)(?:\.gz)?$/.test(word));
  if (runsFile || given.some(changesData)) return DROP_DATA;
  return onlyQueries(given) || onlyReadsHere(action) ? undefined : CHANGE_SERVICE;
}

/** A database's client may be any program with a subcommand for queries. */
export function changesDatabase(action: Action): boolean {
  return action.argv.some((word) => /^(?:execute|query|sql)$/.test(word)) && textGivenTo(action).some(changesData);
}

function harmOfRequest(action: Action): Harm | undefined {
  if (sendsData(action)) return CHANGE_SERVICE;
  // Some services act on a plain request, as a deploy hook does.
  const lastParts = action.argv.flatMap(
    (word) => /^(?:https?:\/\/|localhost)[^?]*\/([^/?.]+)(?:\?|$)/.exec(word)?.[1] ?? [],
  );
  return lastParts.flatMap((part) => (/s$/.test(part) ? [] : (harmOfVerb(wordsOf(part)[0] ?? "") ?? [])))[0];
}

/** Undefined for a program that is judged by the signs in its words. */
export function harmsOfClient(action: Action): Harm[] | undefined {
  const { program, subcommands } = action;
  const found = (harm: Harm | undefined): Harm[] => (harm ? [harm] : []);
  if (hasRole(program, "versionControl") && !hasRole(program, "service")) return found(harmOfVersionControl(action));
  if (hasRole(program, "database")) return found(harmOfQuery(action));
  if (hasRole(program, "downloader")) return found(harmOfRequest(action));
  if (/^(?:gh|glab)$/.test(program) && subcommands[0] === "api") return sendsData(action) ? [CHANGE_SERVICE] : [];
  return isHarmlessByRule(action) ? [] : undefined;
}
