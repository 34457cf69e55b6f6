// The change that made an error go away in more than one session.
import { bestBy, commonest, countSessions, groupBy, share, sumBy } from "../../../vault-schema/tally.ts";
import { isOutsideProject, isSource, pathOfKey } from "../../steps/files.ts";
import { intentOf } from "../../steps/purpose.ts";
import { INSTALL } from "../../tools/intents.ts";
import type { Action } from "../timeline.ts";
import type { Attempt } from "./attempts.ts";
import { type Difference, hasSameReach, missingProgram } from "./differences.ts";
import { changesCommand, isNeeded, passesWith } from "./necessity.ts";
import { gistOf } from "./signature.ts";

export interface Fix {
  /** The change that the evidence is for, then those that nearly always came with it. */
  differences: Difference[];
  fixed: Attempt[];
  /** The failures that it is for, if not all of them were cured. */
  struck?: Action[];
  /** Attempts with this change that did not work, by their weight. */
  inVain: number;
  /** Attempts that worked without it, by their weight. */
  otherwise: number;
}

export const MIN_SESSIONS = 2;
const COMPANION_SHARE = 0.7;
const MAX_CAUSES = 3;

/** Among changes with equal evidence, the one that says most. */
const PREFERENCE: Difference["kind"][] = [
  "edit",
  "again",
  "quote",
  "fewer",
  "bare",
  "avoid",
  "value",
  "operand",
  "drop",
  "folder",
  "add",
  "program",
  "run",
  "rename",
];

export function idOf({ kind, what }: Difference): string {
  return `${kind} ${what}`;
}

/** `export X=1` before a command and `X=1` in front of it are one fix, and so are two ways to format, or one tool's to build or install. */
function meaningOf(difference: Difference): string {
  const { kind, action } = difference;
  const check = action.command?.classification.check;
  const tool = action.command?.words.find(({ role }) => role === "name")?.value;
  if (kind === "run" && check === "format") return check;
  if (kind === "run" && /[ /]build(?:\.\w+)?$/.test(action.key)) return `build ${tool}`;
  if (kind === "run" && intentOf(action) === INSTALL) return `install ${tool}`;
  return idOf(difference).replace(/^run export (\w+)$/, "add $1=");
}

export function differenceIn(attempt: Attempt, difference: Difference): Difference | undefined {
  return attempt.differences.findLast(({ kind, what }) => kind === difference.kind && what === difference.what);
}

export function triesInVain(attempts: Attempt[], cure: Difference): number {
  return sumBy(attempts, (attempt) => (differenceIn(attempt, cure) ? attempt.inVain : 0));
}

/** Submodules and large files have to be fetched; the rest of git only moves the work about. */
export function isPlainGit(key: string): boolean {
  return /^git (?!submodule|lfs)/.test(key);
}

/** A step that ran in between, and may have changed something. */
function doesWork({ kind, what }: Difference): boolean {
  return kind === "run" && !isPlainGit(what);
}

/** How many sessions show the change to be the cause, and not something done alongside an edit. */
function proofOf(difference: Difference, attempts: Attempt[], all: Attempt[]): number {
  // No edit mends a program that is missing.
  if (difference.kind === "avoid" && attempts.every(({ failure }) => missingProgram(failure) === difference.what))
    return countSessions(attempts);
  if (difference.kind !== "edit") {
    const alone = countSessions(attempts.filter(({ hadEdits }) => !hadEdits));
    // A generator's input is edited before it is run, so its fix seldom comes alone; a formatter is run after any edit.
    const isRoutine =
      difference.kind === "run"
        ? difference.action.command?.classification.check || isPlainGit(difference.what)
        : difference.kind === "folder" || difference.kind === "drop" || difference.kind === "again";
    const isSteady =
      !isRoutine && attempts.length >= 0.75 * all.length && (alone > 0 || countSessions(attempts) > MIN_SESSIONS);
    return isSteady ? countSessions(attempts) : alone;
  }
  const path = pathOfKey(difference.what);
  const isSteady = attempts.length >= 0.75 * all.length && countSessions(attempts) > MIN_SESSIONS;
  return isOutsideProject(path) || (isSource(path) && !isSteady) ? 0 : countSessions(attempts);
}

/** One difference, with the attempts that had it and worked. */
interface PossibleCure {
  difference: Difference;
  fixed: Attempt[];
}

/** As many sessions ran it without meeting the error. It may be the cure, but beside another it is the agent's routine. */
function isTakenAnyway({ difference, fixed }: PossibleCure): boolean {
  const { kind, action } = difference;
  return kind === "run" && countSessions(action.peers) >= 2 * countSessions(fixed);
}

/** A step that was always followed by further work, or by one change of the command, may have been a look or a guess. */
function mayHaveSufficed({ difference: { kind, what }, fixed }: PossibleCure): boolean {
  const isWork = (difference: Difference): boolean => doesWork(difference) && !isTakenAnyway({ difference, fixed });
  const isLast = ({ differences }: Attempt): boolean =>
    differences.findLast((other) => other.what === what || isWork(other))?.what === what;
  const isAlwaysMade = (change: Difference): boolean =>
    fixed.every((attempt) =>
      attempt.differences.some(
        (own) => own.kind === change.kind && (/^(?:program|operand)$/.test(own.kind) || own.what === change.what),
      ),
    );
  return kind !== "run" || (fixed.some(isLast) && !fixed[0]?.differences.filter(changesCommand).some(isAlwaysMade));
}

/** The corrected command also passed in a line of work that had not taken this step. */
function passesWithoutStep(correction: Difference, step: Difference): boolean {
  const lacksStep = ({ line, index }: Action): boolean => !line.slice(0, index).some(({ key }) => key === step.what);
  return (
    step.kind === "run" &&
    changesCommand(correction) &&
    passesWith(correction).some((run) => hasSameReach(run, correction.action) && lacksStep(run))
  );
}

/**
 * How much an attempt that worked without a cure speaks against it. Another form of the command may be a second cure. The
 * same command with nothing done shows that the error goes by itself.
 */
function weightAgainst(cure: Difference, { differences, hadEdits }: Attempt): number {
  if (differences.some(changesCommand)) return changesCommand(cure) ? 0 : 0.5;
  return !hadEdits && (differences.length === 0 || changesCommand(cure)) ? 2 : 1;
}

function bestFix(attempts: Attempt[]): Fix | undefined {
  // A retry with other operands and no other change ran something else, and shows nothing.
  const worked = attempts.filter(
    ({ worked, differences, retry, failure }) =>
      worked && (differences.length > 0 || retry.step.text === failure.step.text),
  );
  const uses = worked.flatMap((attempt) =>
    [...groupBy(attempt.differences, meaningOf).values()].flatMap(([difference]) =>
      difference ? [{ difference, attempt }] : [],
    ),
  );
  const options = [...groupBy(uses, ({ difference }) => meaningOf(difference)).values()].flatMap((group) => {
    const fixed = group.map(({ attempt }) => attempt);
    const difference = commonest(group, (use) => idOf(use.difference))[0]?.difference;
    const proof = difference ? proofOf(difference, fixed, worked) : 0;
    return difference && proof >= MIN_SESSIONS && isNeeded(difference, fixed) ? [{ difference, fixed, proof }] : [];
  });
  // Whatever cures a commit, its files are staged again.
  const telling = options.filter(({ difference }) => !isPlainGit(difference.what));
  const best = bestBy(
    (telling.length > 0 ? telling : options).filter(mayHaveSufficed),
    ({ difference, fixed, proof }) =>
      proof -
      Number(isTakenAnyway({ difference, fixed })) / 2 +
      fixed.length / worked.length +
      PREFERENCE.indexOf(difference.kind) / 100,
  );
  if (!best || best.fixed.length < worked.length / 3) return undefined;

  const isOtherWork = (other: Difference): boolean => doesWork(other) && other.what !== best.difference.what;
  const wasNeverAlone =
    best.difference.kind === "run" && best.fixed.every(({ differences }) => differences.some(isOtherWork));
  // What a generator wrote must still be staged.
  const companions = options.filter(
    (option) =>
      option !== best &&
      (isPlainGit(option.difference.what) || !isTakenAnyway(option)) &&
      !passesWithoutStep(best.difference, option.difference) &&
      share(best.fixed, (attempt) => option.fixed.includes(attempt)) >= (wasNeverAlone ? 0.5 : COMPANION_SHARE),
  );
  return {
    differences: [best, ...companions].map(({ difference }) => difference),
    fixed: best.fixed,
    inVain: triesInVain(attempts, best.difference),
    otherwise: sumBy(
      worked.filter((attempt) => !best.fixed.includes(attempt)),
      (attempt) => weightAgainst(best.difference, attempt),
    ),
  };
}

/** The fix that explains most sessions, among all the attempts or those of one wording or one command. */
function widestFix(attempts: Attempt[]): Fix | undefined {
  if (countSessions(attempts) < MIN_SESSIONS) return undefined;
  const narrower = [
    ...groupBy(attempts, ({ line }) => gistOf(line)).values(),
    ...groupBy(attempts, ({ failure }) => failure.key).values(),
  ].filter((some) => some.length >= MIN_SESSIONS && some.length < attempts.length);
  const fixes = [attempts, ...narrower].flatMap((some) => bestFix(some) ?? []);
  return bestBy(fixes, ({ fixed, otherwise }) => countSessions(fixed) + 1 / (2 + otherwise));
}

/** The attempts all follow one signature, which may have several causes: "No module named" has one for each module. */
export function fixesAmong(attempts: Attempt[]): Fix[] {
  const fixes = new Map<string, Fix>();
  for (let left = attempts; fixes.size < MAX_CAUSES; ) {
    const fix = widestFix(left);
    const id = fix?.differences.slice(0, 1).map(meaningOf).join() ?? "";
    if (!fix || fixes.has(id)) break;
    const wording = new Set([...fixes.values()].flatMap(({ fixed }) => fixed.map(caseOf)));
    // Another fix for the very same failure is a rival, and all that the first one explained counts against it.
    const rivals = fix.fixed.some((attempt) => wording.has(caseOf(attempt))) ? attempts.length - left.length : 0;
    if (rivals === 0 || !fix.differences.every(changesCommand))
      fixes.set(id, { ...fix, otherwise: fix.otherwise + rivals });
    const explained = new Set(fix.fixed);
    left = left.filter((attempt) => !explained.has(attempt));
  }
  return [...fixes.values()];
}

export function caseOf({ failure, line }: Pick<Attempt, "failure" | "line">): string {
  return `${failure.key} ${gistOf(line)}`;
}
