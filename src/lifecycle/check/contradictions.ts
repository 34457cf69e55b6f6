// The lines of an instruction file that the latest runs contradict.
import { commonest, compareText, countSessions } from "../../../vault-schema/tally.ts";
import { type Action, isEdit, passed } from "../../mining/timeline.ts";
import type { Command } from "../../steps/command.ts";
import { foundFaults, quoted } from "../use/verdict.ts";
import { type StatedCommand, statedCommands } from "./stated-commands.ts";

export interface Contradiction {
  /** From 1. */
  line: number;
  text: string;
  reason: string;
}

/** One bad day, or one agent that tries again and again, proves nothing. */
const FEWEST_RUNS = 3;
const FEWEST_SESSIONS = 2;
/** How many steps after a failure the form that passes may come. */
const REACH = 6;

function wordsWith({ words }: Command, ...roles: string[]): string[] {
  return words.filter(({ role }) => roles.includes(role)).map(({ value }) => value.replace(/=.*/s, ""));
}

/** A plain word right after the command's name may be a subcommand or a target that no table knows. */
function firstArgument({ words }: Command): string | undefined {
  const word = words[words.findLastIndex(({ role }) => role === "name") + 1];
  return word?.role === "operand" && /^(?:[a-z][a-z-]*|<.+>)$/.test(word.raw) ? word.raw : undefined;
}

/** The same wrapper, program and subcommands, with the stated options and perhaps more. Arguments vary. */
function isRunOf({ command, folder }: StatedCommand, { command: ran, step }: Action): boolean {
  if (ran?.key !== command.key || (folder !== undefined && folder !== (step.folder ?? "."))) return false;
  if (!firstArgument(command)?.startsWith("<") && firstArgument(command) !== firstArgument(ran)) return false;
  const options = wordsWith(ran, "flag", "variable");
  const isSameProgram = wordsWith(ran, "name").join(" ") === wordsWith(command, "name").join(" ");
  return isSameProgram && wordsWith(command, "flag", "variable").every((option) => options.includes(option));
}

function formOf({ command, step }: Action): string {
  return JSON.stringify([command && wordsWith(command, "name", "flag", "variable").sort(), step.folder]);
}

/** The latest runs, as far back as they all ended in this way. Nothing if they are too few. */
function streakOf(runs: Action[], holds: (run: Action) => boolean): Action[] | undefined {
  const streak = runs.slice(runs.findLastIndex((run) => !holds(run)) + 1);
  return streak.length >= FEWEST_RUNS && countSessions(streak) >= FEWEST_SESSIONS ? streak : undefined;
}

/** The same work in another form, which passed with no edit in between. */
function standInFor(failure: Action): Action | undefined {
  const after = failure.line.slice(failure.index + 1, failure.index + 1 + REACH);
  const edited = after.findIndex(isEdit);
  const { check, script } = failure.command?.classification ?? {};
  const isSameWork = ({ key, command }: Action): boolean =>
    key === failure.key ||
    (check !== undefined && check === command?.classification.check) ||
    (script !== undefined && script === command?.classification.script);
  return after
    .slice(0, edited < 0 ? undefined : edited)
    .find((action) => passed(action) && isSameWork(action) && formOf(action) !== formOf(failure));
}

function lastRuns(streak: Action[]): string {
  return `its last ${streak.length} runs, in ${countSessions(streak)} sessions`;
}

function keepsFailing({ command, folder }: StatedCommand, runs: Action[]): string | undefined {
  const refused = streakOf(runs, ({ step }) => step.outcome === "refused");
  if (refused) return `${quoted(command.text)} was refused in ${lastRuns(refused)}`;
  const failures = runs.filter((run) => run.step.outcome === "failed" && !foundFaults(run));
  const standIns = failures.flatMap((failure) => standInFor(failure) ?? []);
  // An option that turns a failure into a pass makes another form. Any other option is the agent's own taste.
  const cured = new Set(standIns.map(formOf));
  const hasMore = (run: Action): boolean =>
    wordsWith(run.command ?? command, "flag", "variable").length > wordsWith(command, "flag", "variable").length;
  const streak = streakOf(
    runs.filter((run) => !(cured.has(formOf(run)) && hasMore(run))),
    (run) => failures.includes(run),
  );
  const [other] = commonest(streak?.flatMap((failure) => standInFor(failure) ?? []) ?? [], formOf);
  if (!streak || !other) return undefined;
  const error = streak.at(-1)?.step.errors?.[0];
  const place = other.step.folder === folder ? "" : ` in ${quoted(`${other.step.folder ?? "."}/`)}`;
  return `${quoted(command.text)} failed in ${lastRuns(streak)}${error ? `, last with ${quoted(error)}` : ""}; ${quoted(other.step.text)} passes${place}`;
}

/** Only a form that is said to be wrong. An error that comes and goes is not disproved by passes. */
function keepsPassing(stated: StatedCommand, runs: Action[], all: StatedCommand[]): string | undefined {
  const isRightForm = ({ line, claim, command }: StatedCommand): boolean =>
    line === stated.line && claim === "works" && command.key === stated.command.key;
  const right = all.filter(isRightForm);
  const isCured = (run: Action): boolean =>
    right.some((form) => isRunOf(form, run) && form.command.words.length >= stated.command.words.length);
  const streak =
    right.length > 0
      ? streakOf(
          runs.filter((run) => !isCured(run)),
          passed,
        )
      : undefined;
  return streak && `${quoted(stated.command.text)} passed in ${lastRuns(streak)}`;
}

export function findContradictions(file: string, actions: Action[]): Contradiction[] {
  const judged = actions
    .filter(({ step }) => step.outcome !== "unknown")
    .sort((a, b) => compareText(a.entry.started, b.entry.started));
  const all = statedCommands(file);
  const found = all.flatMap((stated) => {
    const { line, text, claim } = stated;
    if (claim === "other") return [];
    const runs = judged.filter((action) => isRunOf(stated, action));
    const reason = claim === "works" ? keepsFailing(stated, runs) : keepsPassing(stated, runs, all);
    return reason ? { line, text, reason } : [];
  });
  return found.filter(({ line }, index) => found[index - 1]?.line !== line);
}
