// What happened after a failure. The next command is often not the fix: only a later pass shows that there was one.

import { intersection, isSubset } from "es-toolkit/array";
import { hidesScript, wordsWith } from "../../steps/command.ts";
import { isCorrectedForm } from "../../steps/corrected.ts";
import { isProse } from "../../steps/files.ts";
import { fetchedBy } from "../../steps/index.ts";
import { actsOnRepository, withoutFlavour } from "../../steps/key.ts";
import { intentOf } from "../../steps/purpose.ts";
import { keywordsOf, overlap } from "../../text/keywords.ts";
import { hasRole } from "../../tools/index.ts";
import { cellsOf, isEverything, startOf } from "../templates/cells.ts";
import { type Action, isEdit, passed } from "../timeline.ts";
import {
  asksForOperand,
  commandDifferences,
  type Difference,
  hasSameReach,
  missingProgram,
  namedWords,
  optionsOf,
  passedWithStartOf,
  workBetween,
} from "./differences.ts";

export interface Attempt {
  failure: Action;
  session: string;
  /** The error line that has the signature. */
  line: string;
  retry: Action;
  /** The error was gone on the next try, and the command passed then or soon after. */
  worked: boolean;
  /** How much it speaks against its changes: wholly if the error was still there, and half if another came. */
  inVain: number;
  differences: Difference[];
  /** Files were edited meanwhile, so any other change may be a coincidence. */
  hadEdits: boolean;
}

const HORIZON = { actions: 30, distance: 20 };
/** The same work is tried another way at once, or not at all. */
const ANOTHER_WAY_WITHIN = 3;
/** Bounds the work for each failure of a command that is run all day. */
const LATEST_RUNS = 200;
/** The share of their words that two descriptions of one aim have in common. */
const SAME_AIM = 0.5;

/** All the tests are tried after the integration tests failed, and the other way round. */
function isSameStep({ key }: Action, failure: Action): boolean {
  if (key === failure.key) return true;
  return failure.command?.classification.check === "test" && withoutFlavour(key) === withoutFlavour(failure.key);
}

/** The numbers of the things that it acts on, such as a ticket, also inside an address. */
function idsIn(action: Action): string[] {
  const operands = action.command && !intentOf(action).reads ? wordsWith(action.command, "operand") : [];
  return operands.flatMap((word) => word.split("/").filter((part) => /^(?:[A-Z]+-)?\d+$/.test(part)));
}

function aimOf({ step }: Action): Set<string> {
  return keywordsOf(step.description ?? "");
}

/**
 * Another subcommand of one program, which the agent describes as it did the one that failed, or which changes the
 * same thing. One check stands in for another only if the error names the first.
 */
function hasSameAim(failure: Action, next: Action): boolean {
  const [before, after] = [aimOf(failure), aimOf(next)];
  const isSameProgram = failure.command?.classification.program === next.command?.classification.program;
  return (
    isSameProgram &&
    !failure.key.startsWith("git ") &&
    (!failure.command?.classification.check || namedWords(failure).length > 0) &&
    (before.size > 0 && after.size > 0
      ? overlap(before, after) >= SAME_AIM
      : intersection(idsIn(failure), idsIn(next)).length > 0)
  );
}

/**
 * A form that never once passed here is a dead end. Whatever program the agent turns to stands in for it, if that is
 * the same check or script, or if one description has all the words of the other.
 */
function standsIn(failure: Action, next: Action): boolean {
  const [before, after] = [intentOf(failure), intentOf(next)];
  if (!before.reads !== !after.reads || !before.check !== !after.check) return false;
  const script = failure.command?.classification.script;
  const [fewer = [], more = []] = [[...aimOf(failure)], [...aimOf(next)]].sort((a, b) => a.length - b.length);
  const isSameWork =
    (before.check
      ? before.label === after.label
      : script !== undefined && script === next.command?.classification.script) ||
    (fewer.length > 1 && isSubset(more, fewer));
  return (
    isSameWork &&
    !actsOnRepository(failure.key) &&
    !actsOnRepository(next.key) &&
    !failure.peers.slice(-LATEST_RUNS).some(passedWithStartOf(failure))
  );
}

/** Whether the second check is given a file or a test that the first was not, and so runs only a part of it. */
function narrows(failure: Action, next: Action): boolean {
  const before = failure.command?.words.map(({ value }) => value) ?? [];
  const targets = cellsOf(next).operands.flatMap(({ value, many }) => (many ? value.split(" ") : value));
  const isWider = (target: string): boolean =>
    isEverything(target) ||
    before.some((old) => old.startsWith(target) && /^[/:]|^$/.test(old.slice(target.replace(/\/$/, "").length)));
  return failure.command?.classification.check !== undefined && !targets.every(isWider);
}

function setsUp(action: Action): boolean {
  const { check, reads, specificity } = intentOf(action);
  return (
    passed(action) && !check && !reads && specificity >= 0.3 && !hidesScript(action) && !action.key.startsWith("git ")
  );
}

/**
 * Running less proves nothing by itself, but it is how an agent tries out a service or a variable that it has just set
 * up.
 */
function isSetUp(failure: Action, between: Action[], retry: Action): boolean {
  if (between.length > 3 || between.some(isEdit)) return false;
  const corrects = ({ kind, what }: Difference): boolean =>
    kind === "program" || kind === "avoid" || (kind === "add" && /^[A-Z_]+=$/.test(what));
  return between.some(setsUp) || commandDifferences(failure, retry).some(corrects);
}

/** The changed command has also passed on as much as the failed one was given, in a session that had nothing to mend. */
function passesInFull(failure: Action, retry: Action): boolean {
  const changes = commandDifferences(failure, retry).filter(({ kind }) => kind === "add" || kind === "folder");
  if (changes.length === 0) return false;
  const troubled = new Set(
    failure.peers.slice(-LATEST_RUNS).flatMap(({ step, line }) => (step.outcome === "failed" ? [line] : [])),
  );
  const full = retry.peers
    .slice(-LATEST_RUNS)
    .filter((run) => passed(run) && !troubled.has(run.line) && !narrows(failure, run));
  return changes.some(({ kind, what }) =>
    full.some((run) => (kind === "add" ? optionsOf(run).has(what) : run.step.folder === what)),
  );
}

/** What a package's own script cannot find is not installed, so `npx` then runs whichever package has that name. */
function downloadsMissing(failure: Action, retry: Action): boolean {
  const missing = missingProgram(failure);
  const isScript = hasRole(failure.command?.classification.program ?? "", "packageManager");
  return isScript && missing !== undefined && fetchedBy(retry.step.text).includes(missing);
}

/** Another step, or the same for another package, as when one is built for the one that needs it. */
function isOtherWork(failure: Action, next: Action): boolean {
  const isForAnother = (): boolean => commandDifferences(failure, next).some(({ kind }) => kind === "value");
  return !isSameStep(next, failure) || (passed(next) && isForAnother());
}

/** An option that only led to another error, and was gone again when the command passed, was a guess. */
function keptChanges(failure: Action, retry: Action, pass: Action = retry): Difference[] {
  return commandDifferences(failure, retry).filter(({ kind, what }) => kind !== "add" || optionsOf(pass).has(what));
}

/** Nothing if the command was not tried again, or if someone refused a step on the way: that is not to be got around. */
export function attemptAfter(
  failure: Action,
  line: string,
  failsAlike: (action: Action) => boolean,
): Attempt | undefined {
  const { command, session } = failure;
  const later = failure.line
    .slice(failure.index + 1, failure.index + 1 + HORIZON.actions)
    .filter(({ at }) => at - failure.at <= HORIZON.distance);
  const isRetry = (action: Action, position: number): boolean => {
    if (!action.command || action.call === failure.call || action.step.outcome === "unknown") return false;
    // An MCP call has the key of the command that does the same.
    if (!command) return action.key === failure.key;
    const isNear = position < ANOTHER_WAY_WITHIN && !failsAlike(action);
    const isAnotherWay =
      isNear &&
      (isCorrectedForm(command, action.command, failure.step.errors ?? []) ||
        hasSameAim(failure, action) ||
        standsIn(failure, action));
    if (!isSameStep(action, failure) && !isAnotherWay) return false;
    if (asksForOperand(failure) || !narrows(failure, action)) return true;
    return isSetUp(failure, later.slice(0, position), action) || (position === 0 && passesInFull(failure, action));
  };
  // Another way to start it that never worked was a wrong guess, whatever was tried next.
  const isWrongGuess = (action: Action): boolean =>
    startOf(action) !== startOf(failure) &&
    !action.peers.some(passedWithStartOf(action)) &&
    namedWords(action).length > 0;
  const retries = later.filter((action, position) => isRetry(action, position) && !isWrongGuess(action));
  // Another command was no correction if the failed one was then run again, as it was or with something added.
  const isAside = retries[0] && isOtherWork(failure, retries[0]) && retries[1]?.step.text.includes(failure.step.text);
  const retry = retries[isAside && !hidesScript(failure) ? 1 : 0];
  if (!retry || downloadsMissing(failure, retry)) return undefined;
  const meanwhile = later.filter(({ index }) => index < retry.index);
  if ([...meanwhile, retry].some(({ step }) => step.outcome === "refused")) return undefined;
  const between = meanwhile.filter((action) => !isEdit(action) || !isProse(action.step.text));
  const passesSoon = retries.some(passed) || later.some((action) => action.key === retry.key && passed(action));
  // A check of everything may pass where one of a single file cannot, whatever other check ran in between.
  const isWidened = !hasSameReach(retry, failure) && narrows(retry, failure);
  const causes = isWidened ? between.filter((action) => !intentOf(action).check) : between;
  const differences = [...keptChanges(failure, retry, retries.find(passed)), ...workBetween(causes)];
  // An error that names a word of a check is cured once the command gets as far as the code, whatever it then finds there.
  const getsFurther =
    differences.some(({ kind }) => kind === "avoid" || (kind === "add" && between.length === 0)) &&
    namedWords(failure).length > 0 &&
    namedWords(retry).length === 0 &&
    command?.classification.check !== undefined;
  const worked = !failsAlike(retry) && (passesSoon || getsFurther);
  return {
    failure,
    session,
    line,
    retry,
    worked,
    inVain: worked ? 0 : failsAlike(retry) ? 1 : 0.5,
    differences,
    hadEdits: between.some((action) => isEdit(action) || (hidesScript(action) && action.step.outcome !== "failed")),
  };
}
