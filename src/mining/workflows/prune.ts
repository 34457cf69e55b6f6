// Steps that keep a routine company without being part of it.
import { countSessions, share } from "../../../vault-schema/tally.ts";
import { isFileKey, isSource, pathOfKey } from "../../steps/files.ts";
import { COMMITS } from "../../steps/intents.ts";
import type { Intent } from "../../tools/intents.ts";
import { type Candidate, MIN_RECURRENCE, type Run, withSteps } from "./candidate.ts";
import type { Steps } from "./facts.ts";

const MAX_OPTIONAL = 3;

interface Member {
  key: string;
  intent: Intent;
  /** The runs that took it. */
  runs: Run[];
  /** The share of its own occasions that fall into these runs. */
  affinity: number;
}

function isFile({ key }: Member): boolean {
  return isFileKey(key);
}

function placeIn(run: Run, key: string, core: string[]): "before" | "inside" | "after" {
  const own = run.taken.get(key)?.index ?? 0;
  const others = core.flatMap((other) => (isFileKey(other) ? [] : (run.taken.get(other)?.index ?? [])));
  return own < Math.min(...others) ? "before" : own > Math.max(...others) ? "after" : "inside";
}

/** Whatever is being worked on is edited before the checks. A routine's file is edited for something more than them. */
function fileBelongs({ key, affinity }: Member, commands: Member[]): boolean {
  if (key.includes("<name>") || commands.some(({ intent }) => intent.goal)) return true;
  const work = commands.filter(({ intent }) => !intent.check && intent.specificity > 0);
  const isMostlyChecks = commands.filter(({ intent }) => intent.check).length > commands.length / 2;
  return work.length > 0 && !isMostlyChecks && !(isSource(pathOfKey(key)) && affinity < 0.6);
}

function optionalBelongs(member: Member, commands: Member[], { core, runs }: Candidate): boolean {
  const { key, intent, affinity } = member;
  const taken = member.runs.length / runs.length;
  if (countSessions(member.runs) < MIN_RECURRENCE) return false;
  // Outside a release or the like, a file that only some runs changed was that day's work.
  if (isFile(member) && !key.includes("<name>") && !commands.some((other) => other.intent.goal))
    return taken >= 0.5 && affinity >= 0.6;
  if (isFile(member) || intent.goal) return taken >= 0.3;
  if (intent.reads && !commands.every((other) => other.intent.reads) && affinity < 0.6) return false;
  if (commands.some((other) => intent.check && other.intent.label === intent.label)) return false;
  const isInside = share(member.runs, (run) => placeIn(run, key, core) === "inside") >= 0.6;
  const guards = intent.check && share(member.runs, (run) => placeIn(run, key, core) !== "after") >= 0.6;
  if (COMMITS.test(key) && !isInside && !core.includes("git commit")) return false;
  return isInside || guards ? taken >= 0.33 : taken >= 0.45 && affinity >= 0.3;
}

export function prune(candidate: Candidate, steps: Steps): Candidate {
  const memberOf = (key: string): Member[] => {
    const facts = steps.get(key);
    const runs = candidate.runs.filter((run) => run.taken.has(key));
    return facts ? [{ key, intent: facts.intent, runs, affinity: runs.length / facts.occasions.length }] : [];
  };
  const core = candidate.core.flatMap(memberOf);
  const commands = core.filter((member) => !isFile(member));
  const keysOf = (members: Member[]): string[] =>
    members.filter((member) => !isFile(member) || fileBelongs(member, commands)).map(({ key }) => key);
  const optional = candidate.optional
    .flatMap(memberOf)
    .filter((member) => optionalBelongs(member, commands, candidate));
  // Checks are run before a commit, and committing is no part of checking.
  const others = commands.filter(({ key }) => !COMMITS.test(key));
  const onlyChecks =
    others.length >= 2 &&
    others.every(({ key, intent }) => intent.check || (intent.specificity < 0.25 && !key.startsWith("git ")));
  const isOwn = (key: string): boolean => !onlyChecks || !COMMITS.test(key);
  return withSteps(candidate, keysOf(core).filter(isOwn), keysOf(optional).filter(isOwn).slice(0, MAX_OPTIONAL));
}
