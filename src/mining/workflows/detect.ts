import { posix } from "node:path";
import { countSessions, groupBy, share, sumBy } from "../../../vault-schema/tally.ts";
import { hidesScript } from "../../steps/command.ts";
import { isFileKey, isNewFilePattern, isOutsideProject, isProse, isSource, pathOfKey } from "../../steps/files.ts";
import { placeholdersIn } from "../../steps/index.ts";
import { COMMITS } from "../../steps/intents.ts";
import { intentOf } from "../../steps/purpose.ts";
import { contentOf } from "../../text/clauses.ts";
import { type Candidate, MIN_RECURRENCE, type Run, withSteps } from "../discover/candidate.ts";
import { discoverWorkflows } from "../discover/cover.ts";
import { stepsTaken } from "../discover/order.ts";
import { discoverRequests } from "../discover/requests.ts";
import { needsRequest, reachesOut } from "../draft/effects.ts";
import { isInAgentFolder } from "../news.ts";
import { sightingOf } from "../pattern.ts";
import { newPattern, type Project, recencyOf } from "../project.ts";
import { isTyped } from "../prompts/typed.ts";
import { type Action, isEdit, passed } from "../timeline.ts";
import type { Changes } from "./changes.ts";
import { directorOf } from "./directed.ts";
import { consistencyOf, heldLater, newsIn } from "./merits.ts";
import { oneForEachPurpose, type Workflow } from "./one-purpose.ts";
import type { Part } from "./part.ts";
import { promptsOf } from "./phrases.ts";
import { type Procedure, procedureOf, verificationOf } from "./procedure.ts";
import { saysPurpose, type Title, titleOf } from "./title.ts";
import { askedTo, type Background, habitOf, type Trigger, triggerOf } from "./trigger.ts";

/** A blank whose name does not say what goes into it, or a value that looks as if it should have been one. */
const UNCLEAR_BLANK =
  /^<(?:(?:second|third|fourth)-[\w-]+|name|value|folder|target|id|commit|revision|parent|text|args?)>$/;
const BARE_VALUE = /\b(?=[\da-f-]*\d)[\da-f][\da-f-]{11,}\b|(?<![\w.=-])\d{6,}\b/;

/** In this many sessions, a routine with a well-known goal is worth a draft although any agent knows its steps. */
const OFTEN = 5;
/** Less news than two steps give that are neither a check, an install nor version control. */
const LITTLE_NEWS = 0.25;
/** A look at something belongs to a workflow that has this share of the tasks in which it was taken. */
const OWN_LOOK = 0.35;

/** An inline script is not kept, a stash only gets an agent out of a corner, and a file elsewhere or an installed skill's script is not the project's. */
function mayBeStep(action: Action): boolean {
  return (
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
function stepsToTell(candidate: Candidate, { changes }: Background): Procedure {
  const whole = procedureOf(candidate);
  const steps = whole.parts.map(({ step }) => step);
  if (!steps.some(needsRequest) || steps.some((step) => !step.partial && reachesOut(step) && !COMMITS.test(step.key)))
    return whole;
  const isKept = (key: string): boolean =>
    !COMMITS.test(key) && !steps.some((step) => step.key === key && needsRequest(step));
  const habit = procedureOf(withSteps(candidate, isKept));
  return habit.parts.length > 1 && habitOf(candidate.runs, habit.parts, changes) ? habit : whole;
}

/**
 * A file that is changed before all the commands is their occasion and no step, unless they record it. Code and notes
 * that are being worked on change together for a while, where a routine's files are settings, data, or copies of one file.
 */
function withoutWorkInHand(candidate: Candidate): Candidate {
  const { core, optional, runs } = candidate;
  const commands = core.filter((key) => !isFileKey(key) && !COMMITS.test(key));
  const paths = core.filter(isFileKey).map(pathOfKey);
  const areCopies = new Set(paths.map((path) => posix.basename(path))).size === 1 && paths.length > 1;
  const addsFile = paths.some(isNewFilePattern);
  const isRecorded = runs.some((run) => hasGoal(candidate, run));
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
function withoutGlances(candidate: Candidate, { byKey }: Background): Candidate {
  const rest = withSteps(candidate, (key) => {
    const [all = [], own] = [byKey.get(key), candidate.runs.flatMap(({ taken }) => taken.get(key) ?? [])];
    const intent = own[0] && intentOf(own[0]);
    const tasks = (actions: Action[]): number => new Set(actions.map(({ opening }) => opening)).size;
    return !intent?.reads || intent.goal !== undefined || tasks(own) >= OWN_LOOK * tasks(all);
  });
  return rest.core.length > 1 ? rest : candidate;
}

function doubtsAbout({ asked }: Candidate, parts: Part[], title: Title, trigger: Trigger): string[] {
  const steps = parts.map(({ step }) => step);
  const checks = parts.flatMap(({ step, intent }) => (intent.check && !step.partial ? intent.label : []));
  const doubts: [holds: boolean, reason: string][] = [
    [sumBy(steps, ({ partial }) => (partial ? partial.taken / partial.of : 1)) < 2, "it is mostly a single step"],
    [checks.length > new Set(checks).size, "two of its steps may be ways to do one thing"],
    [!parts.some(({ proofs }) => proofs.some(passed)), "no run is known to have passed"],
    [
      asked !== undefined && steps.some(reachesOut) && title.from !== "goal",
      "your words for it may not be meant to send the work",
    ],
    [!saysPurpose(title), "nothing says what it is for"],
    [trigger.words === undefined, "nothing says when to use it"],
    [
      steps.some(
        ({ key, text, folder = "" }) =>
          !isFileKey(key) && placeholdersIn(`${text} ${folder}`).some((blank) => UNCLEAR_BLANK.test(blank)),
      ),
      "it does not say what goes into a blank",
    ],
    [steps.some(({ text }) => BARE_VALUE.test(text)), "it has an id that may change"],
    [steps.some(({ kind, args }) => kind === "mcp" && !args), "the arguments of a call are not known"],
    [steps.every(({ key }) => isFileKey(key)), "the history does not show what the edits were"],
  ];
  return doubts.flatMap(([holds, reason]) => (holds ? reason : []));
}

/** What any agent does untold, and steps for which nobody has a word or an occasion. */
function isJunk({ from }: Title, { words }: Trigger, news: number, runs: Run[], parts: Part[]): boolean {
  if (news === 0) return from !== "goal" || countSessions(runs) < OFTEN;
  // One command among checks and commits is a line of the handbook.
  const work = parts.filter(({ step, intent }) => !intent.check && !/^(?:git |file:)/.test(step.key));
  if (words === undefined && from === "name" && work.length === 1) return true;
  return words === undefined && (from === "steps" || (from === "name" && news < LITTLE_NEWS));
}

/** A diagnosis is worth a draft by its goal, by the person's word for it, or by what it looks at. */
function onlyLooksAround(parts: Part[], { from }: Title, news: number): boolean {
  return from !== "goal" && from !== "person" && news < LITTLE_NEWS && parts.every(({ intent }) => intent.reads);
}

function workflowOf(found: Candidate, project: Project, background: Background): Workflow[] {
  const candidate = withoutGlances(withoutWorkInHand(upToGoal(found)), background);
  const { runs, core } = candidate;
  const director = directorOf(candidate, background.actions);
  if (core.length < 2 || director?.isAlways) return [];
  const { parts, values } = stepsToTell(candidate, background);
  // Every agent knows how to commit and push, and a single command is a line of the handbook.
  if (parts.length < 2 || parts.every(({ step }) => COMMITS.test(step.key) || step.partial)) return [];

  const usual = parts.filter(({ step }) => !step.partial);
  const trigger = triggerOf(candidate, parts, background);
  const title = usual.length > 0 ? titleOf(candidate, parts, trigger) : undefined;
  const news = newsIn(parts, trigger);
  if (!title || onlyLooksAround(parts, title, news)) return [];
  const slots = parts.map(({ slot }) => slot);
  const sightings = runs.map((run) => sightingOf(run.anchor.entry, run.session, stepsTaken(run, slots)));
  const orders = sightings.map(({ steps }) => steps);
  const fallback = askedTo(title.text);
  const pattern = newPattern(project, "repeated-workflow", core.toSorted(), {
    title: title.text,
    trigger: trigger.words ?? [parts.some(({ step }) => needsRequest(step)) ? `only ${fallback}` : fallback],
    steps: parts.map(({ step }) => step),
    verification: verificationOf(parts),
    values,
    sightings,
    doubts: [
      ...doubtsAbout(candidate, parts, title, trigger),
      ...(director ? [`${director.name} already does it`] : []),
    ],
    merits: {
      consistency: consistencyOf(usual, orders),
      success: heldLater(parts, runs),
      recency: recencyOf(project, sightings),
      specificity: news,
      purpose:
        ((saysPurpose(title) ? 1 : 0) +
          (trigger.words ? (trigger.isHabit || trigger.phrases.length > 0 ? 1 : 0.6) : 0)) /
        2,
    },
  });
  const told = withSteps(candidate, (key) => parts.some(({ step }) => step.key === key));
  const said = contentOf(trigger.phrases[0] ?? "").flatMap(({ kind, stem }) => (kind === "telling" ? stem : []));
  return [{ ...told, pattern, said, isHabit: trigger.isHabit, isJunk: isJunk(title, trigger, news, runs, parts) }];
}

/** `remedies` are the actions that fixed an error. They belong to its recovery. */
export function findWorkflows(project: Project, changes: Changes, remedies: Set<Action>): Workflow[] {
  const actions = project.lines.flat();
  const steps = actions.filter((action) => mayBeStep(action) && !remedies.has(action));
  const askedFor = steps.filter(({ entry, opening }) => !entry.subagent && isTyped(opening));
  const candidates = [...discoverWorkflows(steps), ...discoverRequests(askedFor)];
  if (candidates.length === 0) return [];
  const background = {
    prompts: promptsOf(project.entries),
    changes,
    actions,
    byKey: groupBy(actions, ({ key }) => key),
  };
  const describe = (candidate: Candidate): Workflow[] => workflowOf(candidate, project, background);
  return oneForEachPurpose(candidates.flatMap(describe), describe).filter(({ isJunk }) => !isJunk);
}
