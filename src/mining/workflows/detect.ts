import { groupBy } from "../../../vault-schema/tally.ts";
import { COMMITS, leadingGoal } from "../../steps/intents.ts";
import { contentOf } from "../../text/clauses.ts";
import { type Candidate, withSteps } from "../discover/candidate.ts";
import { discoverWorkflows } from "../discover/cover.ts";
import { stepsTaken } from "../discover/order.ts";
import { discoverRequests } from "../discover/requests.ts";
import { needsRequest } from "../draft/effects.ts";
import { sightingOf } from "../pattern.ts";
import { newPattern, type Project, recencyOf } from "../project.ts";
import { isTyped } from "../prompts/typed.ts";
import type { Action } from "../timeline.ts";
import type { Changes } from "./changes.ts";
import { directorOf } from "./directed.ts";
import { doubtsAbout } from "./doubts.ts";
import { filesTogether } from "./files-together.ts";
import { isJunk, isWorthCalling } from "./junk.ts";
import { consistencyOf, heldLater, newsIn } from "./merits.ts";
import { oneForEachPurpose, type Workflow } from "./one-purpose.ts";
import { mayBeStep, stepsToTell, takenBeforeChange, withOwnSteps } from "./own-steps.ts";
import { promptsOf } from "./phrases.ts";
import { verificationOf } from "./procedure.ts";
import { saysPurpose, titleOf } from "./title.ts";
import { askedTo, type Background, triggerOf } from "./trigger.ts";

function workflowOf(found: Candidate, project: Project, background: Background): Workflow[] {
  if (found.core.length < 2 || found.core.every((key) => COMMITS.test(key))) return [];
  const director = directorOf(found, background.actions);
  if (director?.isAlways) return [];
  const { parts, values, candidate } = stepsToTell(found, background);
  const { runs, core, optional } = candidate;
  // Every agent knows how to commit and push, and a single command is a line of the handbook.
  if (parts.length < 2 || parts.every(({ step }) => COMMITS.test(step.key) || step.partial)) return [];

  const usual = parts.filter(({ step }) => !step.partial);
  const trigger = triggerOf(candidate, parts, background);
  const without = (keys: string[]): Workflow[] =>
    workflowOf(withOwnSteps(withSteps(candidate, (key) => !keys.includes(key))), project, background);
  if (trigger.stopsShort) return without(usual.slice(-1).map(({ step }) => step.key));
  const early = trigger.isHabit ? takenBeforeChange(parts) : undefined;
  if (early) return without([early]);
  // A habit is kept up whether or not a command is at work.
  const doneBy = trigger.isHabit ? undefined : director?.name;
  const goal = leadingGoal(usual.map(({ intent }) => intent));
  const handOvers = parts.flatMap(({ step }) => (needsRequest(step) ? step : []));
  const isUnasked = trigger.phrases.length === 0 && !goal;
  // What nobody asked to have sent is the end of a task, or of the one before, and no step of this routine.
  const isAside = candidate.asked || handOvers.every(({ key, partial }) => partial || COMMITS.test(key));
  if (isUnasked && handOvers.length > 0 && isAside)
    return without([...[...core, ...optional].filter((key) => COMMITS.test(key)), ...handOvers.map(({ key }) => key)]);
  if (isUnasked && candidate.asked) return [];
  const title = usual.length > 0 ? titleOf(candidate, parts, trigger) : undefined;
  if (!title) return [];
  const news = newsIn(parts, trigger);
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
    doubts: [...doubtsAbout(candidate, parts, title, trigger), ...(doneBy ? [`${doneBy} already does it`] : [])],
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
  return [
    {
      ...told,
      pattern,
      said,
      goal,
      isHabit: trigger.isHabit,
      isAskedFor: trigger.phrases.length > 0,
      isJunk: isJunk({ runs, parts, title, trigger, news, isDirected: doneBy !== undefined }, project),
    },
  ];
}

/** `remedies` are the actions that fixed an error. They belong to its recovery. */
export function findWorkflows(project: Project, changes: Changes, remedies: Set<Action>): Workflow[] {
  const { actions } = project;
  const steps = actions.filter((action) => mayBeStep(action) && !remedies.has(action));
  const askedFor = steps.filter(({ entry, opening }) => !entry.subagent && isTyped(opening));
  const candidates = [...discoverWorkflows(steps), ...discoverRequests(askedFor)];
  const tasks = [...groupBy(askedFor, ({ opening }) => opening).values()];
  const background = { prompts: promptsOf(project.entries), changes, actions, tasks };
  const describe = (candidate: Candidate): Workflow[] => workflowOf(withOwnSteps(candidate), project, background);
  // An everyday routine may be worth no draft, and still keep a rare variant from passing for the rule.
  const ofCommands = oneForEachPurpose(candidates.flatMap(describe), describe).filter(
    (workflow) => !workflow.isJunk && isWorthCalling(workflow, project),
  );
  const told = ofCommands.flatMap(({ core, optional }) => [...core, ...optional]);
  const ofFiles = filesTogether(steps, told).flatMap((files) => workflowOf(files, project, background));
  return [...ofCommands, ...ofFiles.filter(({ isJunk }) => !isJunk)];
}
