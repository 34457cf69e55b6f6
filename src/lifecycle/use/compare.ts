// Lays a stretch of work beside a skill's procedure.
import { type Action, passed } from "../../mining/timeline.ts";
import { type Outline, type ProcedureStep, requiredSteps } from "../../procedure/index.ts";
import { type Command, readCommand } from "../../steps/command.ts";
import { isFileKey, isSource, pathOfKey } from "../../steps/files.ts";
import { COMMITS } from "../../steps/intents.ts";
import { isCommandKey } from "../../steps/key.ts";
import type { Departure } from "./record.ts";

/** The share of its steps that a complete run takes. Runs skip what is done already, such as staging. */
const ENOUGH = 2 / 3;
/** How far past the procedure's last step a new one may lie, as a difference of `Action.at`: about two commands. */
const TRAILING_DISTANCE = 2;

export function takes({ key, step }: Action, wanted: string): boolean {
  return key === wanted || (step.kind === "mcp" && wanted === `mcp:${step.text}`);
}

/** The last try decides. A command with no known outcome may never have run, and counts only if there is no other. */
export function lastTry(actions: Action[], key: string): Action | undefined {
  const tries = actions.filter((action) => takes(action, key));
  return tries.findLast(({ step }) => step.outcome !== "unknown") ?? tries.at(-1);
}

export function hasPassed(actions: Action[], { key }: ProcedureStep): boolean {
  const action = lastTry(actions, key);
  return action !== undefined && passed(action);
}

/** Most steps were done, among them the last, which the others are for. Any work has git steps, so half of the rest must be done too. */
export function isComplete(outline: Outline, isDone: (step: ProcedureStep) => boolean): boolean {
  const required = requiredSteps(outline);
  const done = required.filter(isDone);
  if (outline.isLoose) return done.length > 0 && done.length >= Math.min(2, required.length);
  const isSpecific = ({ key }: ProcedureStep): boolean => !key.startsWith("git ");
  return (
    done.length > 0 &&
    done.length >= ENOUGH * required.length &&
    done.at(-1) === required.at(-1) &&
    done.filter(isSpecific).length >= required.filter(isSpecific).length / 2
  );
}

/** A renamed script, or another tool for the same check. Two commands of `git` are simply two steps. */
function couldStandFor({ classification: ours }: Command, { classification: theirs }: Command): boolean {
  if (ours.check !== undefined && ours.check === theirs.check) return true;
  if (ours.script === undefined || theirs.script === undefined) return false;
  return ours.script === theirs.script || ours.program === theirs.program || ours.script.includes("/");
}

function longOptions(text: string): string[] {
  return text.replace(/"[^"]*"|'[^']*'/g, "").match(/(?<=\s)--[a-z][\w-]+/g) ?? [];
}

/** What passed and that the skill never speaks of. Editing source code is the task, and no step of a procedure. */
function extrasOf({ mentioned }: Outline, actions: Action[]): Action[] {
  return actions.filter((action) => {
    const isWork = isFileKey(action.key) && isSource(pathOfKey(action.key));
    return passed(action) && !isWork && !mentioned.some((key) => takes(action, key));
  });
}

/** The step of the procedure that was last taken before an action. */
function stepBefore({ steps }: Outline, actions: Action[], action: Action): ProcedureStep | undefined {
  const earlier = actions.slice(0, actions.indexOf(action)).reverse();
  return earlier.flatMap((other) => steps.find(({ key }) => takes(other, key)) ?? [])[0];
}

function replacements(outline: Outline, actions: Action[], extras: Action[]): Map<ProcedureStep, Action> {
  const found = new Map<ProcedureStep, Action>();
  for (const step of requiredSteps(outline).filter((one) => !hasPassed(actions, one))) {
    const ours = isCommandKey(step.key) ? readCommand(step.text) : undefined;
    const standIn = extras.find((extra) => {
      const before = stepBefore(outline, actions, extra);
      const isInPlace = !before || outline.steps.indexOf(before) <= outline.steps.indexOf(step);
      const isFree = ![...found.values()].some(({ key }) => key === extra.key);
      return ours && extra.command && isInPlace && isFree && couldStandFor(ours, extra.command);
    });
    if (standIn) found.set(step, standIn);
  }
  return found;
}

function additions(outline: Outline, actions: Action[], extras: Action[]): Departure[] {
  const last = actions.findLast((action) => outline.steps.some(({ key }) => takes(action, key)));
  if (!last) return [];
  // A commit follows any work, and the next prompt begins other work.
  const isTrailing = ({ turn, at, key }: Action): boolean =>
    turn === last.turn && at - last.at <= TRAILING_DISTANCE && !COMMITS.test(key);
  return extras
    .filter((extra) => actions.indexOf(extra) < actions.indexOf(last) || isTrailing(extra))
    .filter(({ key }, index, all) => all.findIndex((other) => other.key === key) === index)
    .map((extra) => ({ kind: "add", key: extra.key, after: stepBefore(outline, actions, extra)?.key }));
}

function newOptions({ steps }: Outline, actions: Action[]): Departure[] {
  return steps.flatMap(({ key, text }) => {
    const action = lastTry(actions, key);
    const used = action?.command && passed(action) ? longOptions(action.step.text) : [];
    return used
      .filter((option) => !longOptions(text).includes(option))
      .map((option): Departure => ({ kind: "option", key, option }));
  });
}

/** How the work differed from the procedure. Work that got nowhere teaches nothing, and has no departures. */
export function departuresOf(outline: Outline, actions: Action[]): Departure[] {
  if (outline.isLoose || outline.isRecovery) return [];
  const extras = extrasOf(outline, actions);
  const replaced = replacements(outline, actions, extras);
  if (!isComplete(outline, (step) => hasPassed(actions, step) || replaced.has(step))) return [];
  const standIns = new Set([...replaced.values()].map(({ key }) => key));
  const dropped = requiredSteps(outline).filter((step) => !replaced.has(step) && !lastTry(actions, step.key));
  return [
    ...[...replaced].map(([{ key }, action]): Departure => ({ kind: "replace", key, by: action.key })),
    ...additions(outline, actions, extras).filter(({ key }) => !standIns.has(key)),
    ...newOptions(outline, actions),
    ...dropped.map(({ key }): Departure => ({ kind: "drop", key })),
  ];
}
