import { commonest, countSessions, share } from "../../../vault-schema/tally.ts";
import { isFileKey } from "../../steps/files.ts";
import { COMMITS } from "../../steps/intents.ts";
import { capitalize } from "../../text/wording.ts";
import { needsRequest, reachesOut } from "../draft/effects.ts";
import { type Pattern, sightingOf } from "../pattern.ts";
import { newPattern, type Project, recencyOf } from "../project.ts";
import type { Action } from "../timeline.ts";
import { type Candidate, MIN_RECURRENCE, type Run, withSteps } from "./candidate.ts";
import { changesOf } from "./changes.ts";
import { recurringSteps, type Steps } from "./facts.ts";
import { consistencyOf, meetByChance, specificityOf, successOf } from "./merits.ts";
import { stepNumbers } from "./order.ts";
import type { Part } from "./part.ts";
import { promptsOf } from "./phrases.ts";
import { withPreparations } from "./preparations.ts";
import { procedureOf, verificationOf } from "./procedure.ts";
import { prune } from "./prune.ts";
import { questionsAbout, unexplainedIds } from "./questions.ts";
import { candidatesAround } from "./runs.ts";
import { selectWorkflows } from "./select.ts";
import { onlyNamesCommands, titleOf } from "./title.ts";
import { type Background, habitOf, triggerOf } from "./trigger.ts";

export interface Workflow {
  pattern: Pattern;
  runs: Run[];
}

/** Every agent knows how to commit and push. */
function isCommonKnowledge(keys: string[]): boolean {
  return keys.every((key) => isFileKey(key) || COMMITS.test(key));
}

/** `usual` are the steps that nearly all runs took. */
function isWorthTelling(usual: Part[], runs: Run[]): boolean {
  const [first] = usual;
  if (!first || isCommonKnowledge(usual.map(({ step }) => step.key))) return false;
  if (usual.length > 1) return true;
  // One command is a skill only if no agent would guess it, and it is more than something tried again and again.
  const isSteady = countSessions(runs) >= MIN_RECURRENCE && first.template.agreement >= 0.3;
  return (
    isSteady && first.step.key !== "git tag" && (first.intent.goal !== undefined || specificityOf(usual, false) >= 0.5)
  );
}

/** The runs that one slash command or skill directed. They are its inside, and no habit of their own. */
function directedRuns(runs: Run[]): Run[] {
  const directed = runs.filter(({ anchor }) => anchor.step.under);
  return commonest(directed, ({ anchor }) => anchor.step.under);
}

function doubtsAbout(usual: Part[], runs: Run[]): string[] {
  const directed = directedRuns(runs);
  const doubts = usual.length < 2 ? ["it is a single step"] : [];
  if (meetByChance(usual, runs)) doubts.push("its steps are more often run apart");
  if (unexplainedIds(usual).length > 0) doubts.push("it does not say where its ids come from");
  if (directed.length > runs.length / 2) {
    doubts.push(`${directed[0]?.anchor.step.under} already directed ${directed.length} of its ${runs.length} runs`);
  }
  return doubts;
}

/** A habit stops before its commit or the closing of its ticket. A workflow that sends work stays whole, for a request. */
function stepsToTell(candidate: Candidate, facts: Steps, { changes }: Background): ReturnType<typeof procedureOf> {
  const whole = procedureOf(candidate, facts);
  const steps = whole.parts.map(({ step }) => step);
  if (!steps.some(needsRequest) || steps.some(reachesOut)) return whole;
  const isKept = (key: string): boolean =>
    !COMMITS.test(key) && !steps.some((step) => step.key === key && needsRequest(step));
  const { core, optional, runs } = candidate;
  const habit = procedureOf(withSteps(candidate, core.filter(isKept), optional.filter(isKept)), facts);
  const usual = habit.parts.filter(({ step }) => !step.partial);
  return isWorthTelling(usual, runs) && habitOf(runs, habit.parts, changes) ? habit : whole;
}

function workflowOf(candidate: Candidate, facts: Steps, project: Project, background: Background): Workflow[] {
  const { runs, core } = candidate;
  if (directedRuns(runs).length === runs.length || isCommonKnowledge([...core, ...candidate.optional])) return [];
  if (core.length === 1 && candidate.optional.length === 0 && countSessions(runs) < MIN_RECURRENCE) return [];
  const { parts, values } = stepsToTell(candidate, facts, background);
  const usual = parts.filter(({ step }) => !step.partial);
  // A single command is a line of the handbook.
  if (parts.length < 2 || !isWorthTelling(usual, runs)) return [];

  const steps = parts.map(({ step }) => step);
  const title = titleOf(parts.filter(({ slot }) => slot.size > runs.length / 2));
  const { words, isAskedFor, request } = triggerOf(runs, title, parts, background);
  const prefersRequest =
    request && onlyNamesCommands(title, usual) && share(usual, ({ intent }) => !!intent.check) <= 0.5;
  const slots = parts.map(({ slot }) => slot);
  const orders = runs.map((run) => stepNumbers(run, slots));
  const sightings = runs.map((run, index) => sightingOf(run.anchor.entry, run.session, orders[index]));
  const verification = verificationOf(parts);
  const cohesion = meetByChance(usual, runs) ? 0.6 : 1;

  const pattern = newPattern(project, "repeated-workflow", core.toSorted(), {
    title: prefersRequest ? capitalize(request.replace(/\b(?:my|our)\b/, "the")) : title,
    trigger: words,
    steps,
    verification,
    questions: questionsAbout({ parts, orders, isVerified: verification !== undefined }),
    values,
    sightings,
    doubts: doubtsAbout(usual, runs),
    merits: {
      consistency: cohesion * consistencyOf(usual, orders),
      success: successOf(runs),
      recency: recencyOf(project, sightings),
      specificity: cohesion * specificityOf(parts, isAskedFor),
    },
  });
  return [{ pattern, runs }];
}

/** `remedies` are the actions that fixed an error. */
export function findWorkflows(project: Project, remedies: Set<Action>): Workflow[] {
  const actions = project.lines.flat();
  const steps = recurringSteps(actions, remedies);
  const candidates = [...steps]
    .flatMap(([key, facts]) => (isFileKey(key) ? [] : candidatesAround(key, facts, steps)))
    .map((candidate) => prune(candidate, steps));
  // Selection takes runs away from some, which changes what belongs to them.
  const kept = selectWorkflows(candidates, steps).map((candidate) => prune(candidate, steps));
  if (kept.length === 0) return [];
  const background = { prompts: promptsOf(project.entries), changes: changesOf(actions) };
  return kept.flatMap((candidate) => workflowOf(withPreparations(candidate, steps), steps, project, background));
}
