// The change that made an error go away in more than one session.
import { bestBy, commonest, countSessions, groupBy, share } from "../../../vault-schema/tally.ts";
import { isOutsideProject, isSource, pathOfKey } from "../steps/files.ts";
import type { Attempt, Change } from "./attempts.ts";
import { gistOf } from "./signature.ts";

export interface Fix {
  /** The change that the evidence is for, then those that nearly always came with it. */
  changes: Change[];
  fixed: Attempt[];
  /** Attempts with this change after which the error was still there. */
  inVain: number;
  /** Attempts that worked without it. */
  otherwise: number;
}

const MIN_SESSIONS = 2;
const COMPANION_SHARE = 0.7;
const MAX_CAUSES = 3;

/** Among changes with equal evidence, the one that says most. */
const PREFERENCE: Change["kind"][] = ["edit", "value", "operand", "drop", "folder", "add", "program", "run"];

export function idOf({ kind, what }: Change): string {
  return `${kind} ${what}`;
}

/** `export X=1` before a command and `X=1` in front of it are one fix. */
function meaningOf(change: Change): string {
  return idOf(change).replace(/^run export (\w+)$/, "add $1=");
}

export function changeIn(attempt: Attempt, change: Change): Change | undefined {
  return attempt.changes.findLast(({ kind, what }) => kind === change.kind && what === change.what);
}

/** Submodules and large files have to be fetched; the rest of git only moves the work about. */
export function isPlainGit(key: string): boolean {
  return /^git (?!submodule|lfs)/.test(key);
}

/** How many sessions show the change to be the cause, and not something done alongside an edit. */
function proofOf(change: Change, attempts: Attempt[], all: Attempt[]): number {
  if (change.kind !== "edit") {
    const alone = countSessions(attempts.filter(({ hadEdits }) => !hadEdits));
    // A generator's input is edited before it is run, so its fix seldom comes alone; a formatter is run after any edit.
    const isRoutine =
      change.kind === "run"
        ? change.action.command?.classification.check || isPlainGit(change.what)
        : change.kind === "folder" || change.kind === "drop";
    const isSteady =
      !isRoutine && attempts.length >= 0.75 * all.length && (alone > 0 || countSessions(attempts) > MIN_SESSIONS);
    return isSteady ? countSessions(attempts) : alone;
  }
  const path = pathOfKey(change.what);
  const isSteady = attempts.length >= 0.75 * all.length && countSessions(attempts) > MIN_SESSIONS;
  return isOutsideProject(path) || (isSource(path) && !isSteady) ? 0 : countSessions(attempts);
}

function bestFix(attempts: Attempt[]): Fix | undefined {
  // A retry with other operands and no other change ran something else, and shows nothing.
  const worked = attempts.filter(
    ({ worked, changes, retry, failure }) => worked && (changes.length > 0 || retry.step.text === failure.step.text),
  );
  const uses = worked.flatMap((attempt) =>
    [...groupBy(attempt.changes, meaningOf).values()].flatMap(([change]) => (change ? [{ change, attempt }] : [])),
  );
  const options = [...groupBy(uses, ({ change }) => meaningOf(change)).values()].flatMap((group) => {
    const fixed = group.map(({ attempt }) => attempt);
    const change = commonest(group, (use) => idOf(use.change))[0]?.change;
    const proof = change ? proofOf(change, fixed, worked) : 0;
    return change && proof >= MIN_SESSIONS ? [{ change, fixed, proof }] : [];
  });
  const best = bestBy(
    options,
    ({ change, fixed, proof }) => proof + fixed.length / worked.length + PREFERENCE.indexOf(change.kind) / 100,
  );
  if (!best || best.fixed.length < worked.length / 3) return undefined;

  const accompanies = (change: Change): boolean =>
    share(best.fixed, (attempt) => changeIn(attempt, change) !== undefined) >= COMPANION_SHARE;
  const companions = options.filter((option) => option !== best && accompanies(option.change));
  return {
    changes: [best, ...companions].map(({ change }) => change),
    fixed: best.fixed,
    inVain: attempts.filter((attempt) => !attempt.worked && changeIn(attempt, best.change)).length,
    otherwise: worked.length - best.fixed.length,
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
    const id = fix?.changes.slice(0, 1).map(meaningOf).join() ?? "";
    if (!fix || fixes.has(id)) break;
    const wording = new Set([...fixes.values()].flatMap(({ fixed }) => fixed.map(caseOf)));
    // Another fix for the very same failure is a rival, and all that the first one explained counts against it.
    const rivals = fix.fixed.some((attempt) => wording.has(caseOf(attempt))) ? attempts.length - left.length : 0;
    fixes.set(id, { ...fix, otherwise: fix.otherwise + rivals });
    const explained = new Set(fix.fixed);
    left = left.filter((attempt) => !explained.has(attempt));
  }
  return [...fixes.values()];
}

function caseOf({ failure, line }: Attempt): string {
  return `${failure.key} ${gistOf(line)}`;
}
