// Which of the steps that were found together are the routine, and which only happened to be near it.
import { countSessions, share } from "../../../vault-schema/tally.ts";
import { hidesScript } from "../../steps/command.ts";
import { isFileKey, isNewFilePattern, isOutsideProject, isSource, pathOfKey } from "../../steps/files.ts";
import { COMMITS } from "../../steps/intents.ts";
import { intentOf } from "../../steps/purpose.ts";
import { type Candidate, MIN_RECURRENCE, type Run, withSteps } from "../discover/candidate.ts";
import { needsRequest, reachesOut } from "../draft/effects.ts";
import { isInAgentFolder } from "../news.ts";
import { type Action, isEdit } from "../timeline.ts";
import { isEverydayHandOver } from "./merits.ts";
import type { Part } from "./part.ts";
import { type Procedure, procedureOf } from "./procedure.ts";
import { type Background, habitOf } from "./trigger.ts";

/** A look at something belongs to a workflow that has this share of the tasks in which it was taken. */
const OWN_LOOK = 0.35;

/**
 * An inline script is not kept, nor is the loop that a variable came from. A bare assignment has no key, and a stash
 * only gets an agent out of a corner. A file elsewhere, or an installed skill's script, is not the project's.
 */
export function mayBeStep(action: Action): boolean {
  return (
    action.key.trim() !== "" &&
    !hidesScript(action) &&
    !action.key.startsWith("git stash") &&
    !(action.command && /\$\{?[a-z]/.test(action.key)) &&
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

/**
 * A habit begins after its branch, and stops before its commit or the closing of its ticket. A workflow that sends work
 * stays whole, for a request. The steps are keyed by the runs of the candidate that comes with them.
 */
export function stepsToTell(candidate: Candidate, { changes }: Background): Procedure & { candidate: Candidate } {
  const whole = { ...procedureOf(candidate), candidate };
  const steps = whole.parts.map(({ step }) => step);
  const isItsPoint = ({ step, intent }: Part): boolean =>
    !step.partial && !COMMITS.test(step.key) && (reachesOut(step) || intent.goal !== undefined);
  const isKept = (key: string): boolean =>
    !COMMITS.test(key) &&
    !key.startsWith("git checkout") &&
    !steps.some((step) => step.key === key && needsRequest(step));
  if (steps.every(({ key }) => isKept(key)) || (whole.parts.some(isItsPoint) && !isEverydayHandOver(whole.parts)))
    return whole;
  const shorter = withSteps(candidate, isKept);
  const habit = { ...procedureOf(shorter), candidate: shorter };
  return habit.parts.length > 1 && habitOf(shorter.runs, habit.parts, changes) ? habit : whole;
}

/** The step with which a task began, such as reading its ticket, if the change and then only its checks follow. */
export function takenBeforeChange(parts: Part[]): string | undefined {
  const [first, ...rest] = parts.filter(({ step }) => !isFileKey(step.key));
  if (!first?.intent.reads || !rest.some(({ intent }) => intent.check)) return undefined;
  const leadsToChange = ([run, { line, index }]: [Run, Action]): boolean =>
    line.slice(index, Math.max(...rest.map(({ slot }) => slot.get(run)?.index ?? 0))).some(isEdit);
  return share([...first.slot], leadsToChange) > 0.5 ? first.step.key : undefined;
}

/**
 * Code that is being worked on is no step. Nor is a file that is changed before most of the commands: that is their
 * occasion, unless they record it or it was asked for.
 */
function withoutWorkInHand(candidate: Candidate): Candidate {
  const { core, runs, asked } = candidate;
  const commands = core.filter((key) => !isFileKey(key) && !COMMITS.test(key));
  const isRecorded = asked !== undefined || runs.some((run) => hasGoal(candidate, run));
  const comesFirst = (key: string): boolean =>
    share(
      runs,
      ({ taken }) =>
        share(commands, (other) => (taken.get(other)?.index ?? Infinity) > (taken.get(key)?.index ?? -1)) > 0.5,
    ) > 0.5;
  const isRoutineFile = (path: string, key: string): boolean =>
    isNewFilePattern(path) || (!isSource(path) && (isRecorded || !comesFirst(key)));
  return withSteps(candidate, (key) => commands.length > 0 && (!isFileKey(key) || isRoutineFile(pathOfKey(key), key)));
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

/** Going back to the trunk at a later prompt, once the goal is reached, begins the next task. */
function withoutNextTask(candidate: Candidate): Candidate {
  const isLater = (key: string, { taken }: Run): boolean => {
    const [own, goal] = [taken.get(key), [...taken.values()].findLast((action) => intentOf(action).goal)];
    return own !== undefined && goal !== undefined && own.index > goal.index && own.opening !== goal.opening;
  };
  const isNext = (key: string): boolean =>
    /^git (?:checkout|pull|fetch)\b/.test(key) &&
    share(
      candidate.runs.filter(({ taken }) => taken.has(key)),
      (run) => isLater(key, run),
    ) > 0.5;
  return withSteps(candidate, (key) => !isNext(key));
}

export function withOwnSteps(found: Candidate): Candidate {
  return withoutNextTask(withoutGlances(withoutWorkInHand(upToGoal(found))));
}
