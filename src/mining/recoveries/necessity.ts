// A cure must be the cause. That is judged by how the command fared without the change, all through the project.
import { isSubset } from "es-toolkit/array";
import { countSessions, groupBy, share } from "../../../vault-schema/tally.ts";
import { wordsWith } from "../../steps/command.ts";
import { looksLikePath } from "../../steps/files.ts";
import { cellsOf } from "../templates/cells.ts";
import { settingNames } from "../templates/template.ts";
import { AMOUNT } from "../templates/values.ts";
import { type Action, passed } from "../timeline.ts";
import type { Attempt } from "./attempts.ts";
import { type Difference, hasSameReach, namedWords, optionsOf, passedWithStartOf, programOf } from "./differences.ts";

/** Passes without the change in this many later sessions show that the trap is gone. */
const CONTRADICTING_SESSIONS = 2;

function lacksChange(run: Action, { kind, what }: Difference, failure: Action): boolean {
  const options = optionsOf(run);
  if (kind === "add") return !options.has(what) && programOf(run) === programOf(failure);
  if (kind === "drop") return options.has(what);
  if (kind === "avoid")
    return programOf(run) === programOf(failure) && run.command?.words.some(({ value }) => value === what) === true;
  if (kind === "folder") return run.step.folder === failure.step.folder && programOf(run) === programOf(failure);
  if (kind === "program") return programOf(run) === programOf(failure);
  return kind === "value" ? ![...options.values()].includes(what) : run.step.text === failure.step.text;
}

function inAll([first = [], ...others]: string[][]): string[] {
  return first.filter((word) => others.every((own) => own.includes(word)));
}

/** The variables without which the failures would be other commands, such as one that names another platform. */
export function usualVariables(fixed: Attempt[]): string[] {
  return inAll(fixed.map(({ failure: { command } }) => (command ? wordsWith(command, "variable") : [])));
}

/** A folder or a package that every failure was given, its error named and its cure kept. Others may need no cure. */
function namedTargets(fixed: Attempt[]): string[] {
  const targets = fixed.map(({ failure, retry }) =>
    namedWords(failure).filter((word) => looksLikePath(word) && retry.step.text.includes(word)),
  );
  return inAll(targets);
}

/** What follows an option, such as the profile in `-P integration`. A run with another value is other work. */
function optionValues(run: Action): string[] {
  return cellsOf(run).settings.flatMap(({ role, value, isJoined }) =>
    role === "flag" && value && !isJoined ? value : [],
  );
}

/** The runs in the form that failed, which passed or failed for good. */
function runsWithout(difference: Difference, fixed: Attempt[]): Action[] {
  const failures = [...groupBy(fixed, ({ failure }) => programOf(failure)).values()].flatMap(
    ([one]) => one?.failure ?? [],
  );
  const values = inAll(fixed.flatMap(({ failure, retry }) => [optionValues(failure), optionValues(retry)]));
  const required = [...usualVariables(fixed), ...namedTargets(fixed), ...values];
  // The error may be about an option that the cure keeps, such as one that measures coverage.
  const isMeant = (name: string): boolean => name.length > 4 && fixed.every(({ line }) => line.includes(name.slice(2)));
  const kept = inAll(fixed.flatMap(({ failure, retry }) => [settingNames(failure), settingNames(retry)])).filter(
    isMeant,
  );
  const cured = new Set(fixed.map(({ retry }) => retry));
  const isComparable = (run: Action): boolean =>
    /^(?:ok|failed)$/.test(run.step.outcome) &&
    !cured.has(run) &&
    isSubset(settingNames(run), kept) &&
    required.every((word) => run.command?.words.some(({ value }) => value === word));
  return failures.flatMap((failure) =>
    failure.peers.filter(
      (run) => isComparable(run) && hasSameReach(run, failure) && lacksChange(run, difference, failure),
    ),
  );
}

/** The runs that passed in the form of the cure. */
export function passesWith({ action }: Difference): Action[] {
  const options = String([...optionsOf(action).keys()]);
  return action.peers.filter(passedWithStartOf(action)).filter((run) => String([...optionsOf(run).keys()]) === options);
}

export function changesCommand({ kind }: Difference): boolean {
  return kind !== "run" && kind !== "edit" && kind !== "again" && kind !== "bare";
}

/**
 * What the option that an attempt added was given, which for `-k NAME` is another each time. Any limit is as good as
 * another.
 */
function addedValue({ failure, retry, differences }: Attempt, { what }: Difference): string | undefined {
  const options = optionsOf(retry);
  const name = options.has(what) ? what : (differences.find(({ kind }) => kind === "add")?.what ?? "");
  const value = options.get(name)?.slice(name.length).trim();
  // What the failed command had too is an operand that happens to follow a switch.
  return failure.command?.words.some((word) => word.value === value) ? "" : value?.replace(AMOUNT, "0");
}

/** The share of passes below which a form does not work here. */
const SELDOM = 0.25;

export function alwaysFailsWithout(difference: Difference, fixed: Attempt[]): boolean {
  return share(runsWithout(difference, fixed), passed) < SELDOM;
}

export function isNeeded(difference: Difference, fixed: Attempt[]): boolean {
  if (!changesCommand(difference)) return true;
  const { kind, what } = difference;
  const passesWithout = share(runsWithout(difference, fixed), passed);
  const isCheck = fixed.every(({ failure }) => failure.command?.classification.check);
  const isVariable = /^[A-Z_]+=/.test(what);
  // With an option less, a command does more. If it then passes, whatever ran in between is the likelier cure.
  if (kind === "drop" && !fixed.some(({ differences }) => differences.every(changesCommand))) return false;
  // A check that passes once it is told to run less has only been stepped around.
  if (isCheck && kind === "add" && !isVariable) {
    const values = [...groupBy(fixed, (attempt) => addedValue(attempt, difference)).values()];
    return passesWithout < SELDOM && values.some((same) => countSessions(same) >= 2);
  }
  // Another interpreter, a variable or `--offline` may be needed on some occasions only.
  const isSetting = isVariable && (!isCheck || countSessions(fixed) > 2);
  // A check that names no word of its command may only have found something, in whichever form it was run.
  const mayBeFinding = isCheck && !isVariable && fixed.every(({ failure }) => namedWords(failure).length === 0);
  return (
    kind === "program" || isSetting || (kind === "add" && !isCheck) || passesWithout < (mayBeFinding ? SELDOM : 0.5)
  );
}

/** The form that had always failed has passed in the latest sessions that tried it. */
export function isContradicted(difference: Difference, fixed: Attempt[]): boolean {
  if (!changesCommand(difference)) return false;
  const without = runsWithout(difference, fixed);
  const last =
    fixed
      .map(({ failure }) => failure.entry.started)
      .sort()
      .at(-1) ?? "";
  const later = without.filter(({ entry }) => entry.started > last);
  const hadAlwaysFailed =
    share(
      without.filter(({ entry }) => entry.started <= last),
      passed,
    ) < SELDOM;
  return hadAlwaysFailed && countSessions(later.filter(passed)) >= CONTRADICTING_SESSIONS && share(later, passed) > 0.5;
}
