// Which of the steps that were found together are the routine, and which only happened to be near it.
import { posix } from "node:path";
import { countSessions, share } from "../../../vault-schema/tally.ts";
import { hidesScript } from "../../steps/command.ts";
import { isFileKey, isNewFilePattern, isOutsideProject, isProse, isSource, pathOfKey } from "../../steps/files.ts";
import { COMMITS } from "../../steps/intents.ts";
import { intentOf } from "../../steps/purpose.ts";
import { type Candidate, MIN_RECURRENCE, type Run, withSteps } from "../discover/candidate.ts";
import { needsRequest, reachesOut } from "../draft/effects.ts";
import { isInAgentFolder } from "../news.ts";
import { type Action, isEdit } from "../timeline.ts";
import type { Part } from "./part.ts";
import { type Procedure, procedureOf } from "./procedure.ts";
import { type Background, habitOf } from "./trigger.ts";

/** A look at something belongs to a workflow that has this share of the tasks in which it was taken. */
const OWN_LOOK = 0.35;
const IN_LANGUAGE_FOLDER = /(?:^|\/)[a-z]{2}(?:[-_][A-Za-z]{2,4})?\/[^/]+$/;

/**
 * An inline script is not kept, a bare assignment has no key, and a stash only gets an agent out of a corner. A file
 * elsewhere, or an installed skill's script, is not the project's.
 */
export function mayBeStep(action: Action): boolean {
  return (
    action.key.trim() !== "" &&
    !hidesScript(action) &&
    !action.key.startsWith("git stash") &&
    !isInAgentFolder(action.command?.classification.script ?? "") &&
    !(isEdit(action) && isOutsideProject(action.step.text))
  );
}

/** The runs of a workflow with a goal, such as a release, are those that reached it. */
function upToGoal(candidate: Candidate): Candidate {
  const reached = candidate.runs.filter((run) => hasGoal(candidate, run));
  return countSessions(reached) >= MIN_RECURRENCE ? { ...candidate, runs: reached } : candidate;
}

function hasGoal({ core }: Candidate, { taken }: Run): boolean {
  return [...taken].some(([key, action]) => core.includes(key) && intentOf(action).goal);
}

/** A habit stops before its commit or the closing of its ticket. A workflow that sends work stays whole, for a request. */
export function stepsToTell(candidate: Candidate, { changes }: Background): Procedure {
  const whole = procedureOf(candidate);
  const steps = whole.parts.map(({ step }) => step);
  const isItsPoint = ({ step, intent }: Part): boolean =>
    !step.partial && !COMMITS.test(step.key) && (reachesOut(step) || intent.goal !== undefined);
  if (!steps.some(needsRequest) || whole.parts.some(isItsPoint)) return whole;
  const isKept = (key: string): boolean =>
    !COMMITS.test(key) && !steps.some((step) => step.key === key && needsRequest(step));
  const habit = procedureOf(withSteps(candidate, isKept));
  return habit.parts.length > 1 && habitOf(candidate.runs, habit.parts, changes) ? habit : whole;
}

/** A document's translation adds its language to the name: `README.zh.md`, `README_ja.md`. */
function nameOfCopies(path: string): string {
  return posix.basename(path).replace(isProse(path) ? /[._-][a-z]{2}(?:[_-][a-z]{2,4})?(?=\.\w+$)/i : /$^/, "");
}

/**
 * A file that is changed before all the commands is their occasion and no step, unless they record it or it was
 * asked for. Code and notes
 * that are being worked on change together for a while, where a routine's files are settings, data, or copies of one file.
 */
function withoutWorkInHand(candidate: Candidate): Candidate {
  const { core, optional, runs, asked } = candidate;
  const commands = core.filter((key) => !isFileKey(key) && !COMMITS.test(key));
  const paths = core.filter(isFileKey).map(pathOfKey);
  // Every module has its `index.ts`, so source files are copies only if each is for a language.
  const mayBeCopy = (path: string): boolean => !isSource(path) || IN_LANGUAGE_FOLDER.test(path);
  const areCopies = new Set(paths.map(nameOfCopies)).size === 1 && paths.length > 1 && paths.every(mayBeCopy);
  const addsFile = paths.some(isNewFilePattern);
  const isRecorded = asked !== undefined || runs.some((run) => hasGoal(candidate, run));
  const comesFirst = (key: string): boolean =>
    share(runs, ({ taken }) =>
      commands.every((other) => (taken.get(other)?.index ?? Infinity) > (taken.get(key)?.index ?? -1)),
    ) > 0.5;
  function isStep(key: string): boolean {
    if (!isFileKey(key)) return commands.length > 0;
    const path = pathOfKey(key);
    if (isNewFilePattern(path)) return true;
    if (commands.length === 0)
      return (
        areCopies || (addsFile && core.includes(key)) || !(isSource(path) || isProse(path) || optional.includes(key))
      );
    return !isSource(path) && (isRecorded || !comesFirst(key));
  }
  return withSteps(candidate, isStep);
}

/** An agent looks at a pull request or a run all day long, between the steps of any routine. */
function withoutGlances(candidate: Candidate): Candidate {
  const rest = withSteps(candidate, (key) => {
    const own = candidate.runs.flatMap(({ taken }) => taken.get(key) ?? []);
    const intent = own[0] && intentOf(own[0]);
    const tasks = (actions: Action[]): number => new Set(actions.map(({ opening }) => opening)).size;
    return !intent?.reads || intent.goal !== undefined || tasks(own) >= OWN_LOOK * tasks(own[0]?.peers ?? []);
  });
  return rest.core.length > 1 ? rest : candidate;
}

export function withOwnSteps(found: Candidate): Candidate {
  return withoutGlances(withoutWorkInHand(upToGoal(found)));
}
