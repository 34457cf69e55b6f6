import { code, type Phrase } from "../../../vault-schema/markdown.ts";
import { type Pattern, type ProcedureStep, sightingOf } from "../pattern.ts";
import { newPattern, type Project, recencyOf } from "../project.ts";
import { capitalize } from "../prose.ts";
import { holdsVersion } from "../steps/files.ts";
import { COMMITS, type Intent } from "../steps/intents.ts";
import { intentOf } from "../steps/purpose.ts";
import { type Action, passed } from "../steps/timeline.ts";
import { commonest, countSessions, groupBy, share, sum, unique } from "../tally.ts";
import { linkBlanks } from "../templates/link-blanks.ts";
import { procedureStep } from "../templates/procedure-step.ts";
import { type Template, templateOf } from "../templates/template.ts";
import { orderedSlots, type Slot, stepNumbers } from "./order.ts";
import { prune } from "./prune.ts";
import { questionsAbout } from "./questions.ts";
import { type Candidate, candidatesAround, MIN_RECURRENCE, occasionsOf, type Run, recurs, type Steps } from "./runs.ts";
import { selectWorkflows } from "./select.ts";
import { titleOf } from "./title.ts";
import { conditionOf, type PhraseBook, phraseBook, triggerOf } from "./trigger.ts";

export interface Workflow {
  pattern: Pattern;
  runs: Run[];
}

/** A step that fewer of the runs took is marked with its share. */
const USUAL_SHARE = 0.7;

interface Part {
  key: string;
  slot: Slot;
  /** The actions that passed. */
  proofs: Action[];
  template: Template;
  intent: Intent;
}

function partsOf(candidate: Candidate, facts: Steps): Part[] {
  return orderedSlots(candidate).flatMap((slot) => {
    let proofs = [...slot.values()].filter(passed);
    const known = proofs[0] && facts.get(proofs[0].key);
    if (!known || proofs.length < 2) return [];
    // An MCP call that has a command's key is written as that command.
    if (!proofs.some(({ command }) => command)) {
      proofs = [
        ...proofs,
        ...known.occasions.map(({ chosen }) => chosen).filter((action) => action.command && passed(action)),
      ];
    }
    return [{ key: proofs[0]?.key ?? "", slot, proofs, template: templateOf(proofs), intent: known.intent }];
  });
}

function stepOf({ slot, proofs, template }: Part, runs: Run[]): ProcedureStep[] {
  const step = procedureStep(proofs, template);
  if (!step || slot.size >= USUAL_SHARE * runs.length) return step ? [step] : [];
  const condition = conditionOf(
    [...slot.keys()],
    runs.filter((run) => !slot.has(run)),
  );
  return [{ ...step, partial: { taken: slot.size, of: runs.length, condition } }];
}

/** The check with which the runs ended. */
function verificationOf(parts: Part[], steps: ProcedureStep[]): Phrase[] | undefined {
  const last = steps.findLastIndex(({ partial, key }) => !partial && !COMMITS.test(key));
  const [part, step] = [parts[last], steps[last]];
  if (!part || step?.kind !== "shell" || parts.every(({ intent }) => intent.reads)) return undefined;
  const check = part.proofs[0]?.command?.classification.check;
  if ((check && check !== "format") || /(?:validate|verify|check|smoke|test)[\w:.-]*$/.test(step.key))
    return [code(step.text), " passes."];
  return part.intent.reads && last === steps.length - 1 ? [code(step.text), " shows the expected result."] : undefined;
}

/** In a release, what the edits are for is plain from the files' names. */
function withReleaseEdits(steps: ProcedureStep[]): ProcedureStep[] {
  if (!steps.some(({ text }) => text.includes("<version>"))) return steps;
  return steps.map((step) => {
    if (step.kind !== "edit") return step;
    if (/(?:^|\/)(?:changelog|changes|history|news)[\w.]*$/i.test(step.text))
      return { ...step, label: ["Describe ", code("<version>"), " in"] };
    return holdsVersion(step.text) ? { ...step, label: ["Set the version to ", code("<version>"), " in"] } : step;
  });
}

/** Several modestly specific steps add up, and no number of guessable ones does. */
function specificityOf(steps: ProcedureStep[], isAskedFor: boolean): number {
  const telling = steps.map(({ specificity, partial }) =>
    specificity < 0.25 ? 0.02 : specificity * (partial ? 0.3 : 0.85),
  );
  const specificity = 1 - telling.reduce((rest, each) => rest * (1 - each), 1);
  return Math.min(1, specificity + (isAskedFor && specificity >= 0.3 ? 0.1 : 0));
}

/** The command or skill that directed the runs, and the runs that went without any. */
function directionOf(runs: Run[]): { under?: string; free: Run[] } {
  const directed = commonest(
    runs.filter(({ anchor }) => anchor.step.under),
    ({ anchor }) => anchor.step.under,
  );
  const under = directed[0]?.anchor.step.under;
  return { under, free: runs.filter(({ anchor }) => !under || anchor.step.under !== under) };
}

function workflowOf(candidate: Candidate, facts: Steps, project: Project, book: PhraseBook): Workflow[] {
  const { runs } = candidate;
  const { under, free } = directionOf(runs);
  const parts = partsOf(candidate, facts);
  const runOf = new Map(parts.flatMap(({ slot }) => [...slot].map(([run, action]) => [action, run])));
  const values = linkBlanks(
    parts.map(({ template }) => template),
    (action) => runOf.get(action),
  );
  const steps = withReleaseEdits(parts.flatMap((part) => stepOf(part, runs)));
  const usual = parts.filter((_, index) => !steps[index]?.partial);
  if (free.length === 0 || !steps.some(({ kind, partial }) => !partial && (kind === "shell" || kind === "mcp")))
    return [];

  const title = titleOf(usual.map(({ key, intent, template }) => ({ key, intent, name: template.name })));
  const trigger = triggerOf({ runs, title, steps }, book);
  const slots = parts.map(({ slot }) => slot);
  const orders = runs.map((run) => stepNumbers(run, slots));
  const inOrder = share(orders, (order) => order.every((number, index) => number > (order[index - 1] ?? 0)));
  const presence = sum(usual.map(({ slot }) => slot.size / runs.length)) / usual.length;
  const agreement = sum(usual.map(({ template }) => template.agreement || 1)) / usual.length;
  const verification = verificationOf(parts, steps);
  const isUnchecked = !verification && steps.some(({ key }) => /deploy|publish|apply|upgrade|migrate/.test(key));
  const sightings = runs.map((run, index) => sightingOf(run.anchor.entry, run.session, orders[index]));

  const doubts: string[] = [];
  if (usual.length < 2) doubts.push("it is a single step");
  if (free.length < runs.length / 2)
    doubts.push(`${runs.length - free.length} of its ${runs.length} runs were directed by ${under}`);
  const pattern = newPattern(project, "repeated-workflow", unique(candidate.core).sort(), {
    // The person's own words beat a list of commands.
    title:
      /^Run (?!the )|, run | and run (?!the )/.test(title) && trigger.request ? capitalize(trigger.request) : title,
    trigger: trigger.words,
    steps,
    verification,
    questions: questionsAbout({
      steps,
      actions: parts.map(({ proofs }) => proofs),
      orders,
      isUnchecked,
      onlyReads: parts.every(({ intent }) => intent.reads),
    }),
    values,
    sightings,
    doubts,
    merits: {
      consistency: (0.45 * presence + 0.3 * inOrder + 0.25 * agreement) * (usual.length < 2 ? 0.25 : 1),
      success: share(runs, (run) => [...run.taken.values()].every(({ step }) => step.outcome !== "failed")),
      recency: recencyOf(project, sightings),
      specificity: specificityOf(steps, trigger.isAskedFor),
    },
  });
  const isWorthAlone =
    pattern.merits.specificity >= 0.5 || (usual[0]?.intent.goal !== undefined && usual[0].key !== "git tag");
  // One command is a skill only if no agent would guess it, and it is more than something tried again and again.
  const isTrivial = usual.length < 2 && (countSessions(runs) < MIN_RECURRENCE || !isWorthAlone || agreement < 0.3);
  return isTrivial ? [] : [{ pattern, runs }];
}

/** `remedies` are the actions that fixed an error. A step that is run for nothing else belongs to its recovery. */
function stepsOf(project: Project, remedies: Set<Action>): Steps {
  const all = project.lines.flat();
  const tasks = new Set(all.map(({ opening }) => opening)).size;
  const steps: Steps = new Map();
  for (const [key, actions] of groupBy(all, (action) => action.key)) {
    if (actions.length < MIN_RECURRENCE || !actions.some(passed)) continue;
    // Stashing gets an agent out of a corner, and is no part of what it set out to do.
    if (
      key.startsWith("git stash") ||
      (!key.startsWith("file:") && share(actions, (action) => remedies.has(action)) > 0.75)
    )
      continue;
    const occasions = occasionsOf(actions);
    if (!recurs(occasions.map(({ chosen }) => chosen))) continue;
    const intent = intentOf({ key, command: actions.find(({ command }) => command)?.command });
    steps.set(key, { occasions, intent, rate: new Set(actions.map(({ opening }) => opening)).size / tasks });
  }
  return steps;
}

export function findWorkflows(project: Project, remedies: Set<Action>): Workflow[] {
  const steps = stepsOf(project, remedies);
  const anchors = [...steps.keys()].filter((key) => !key.startsWith("file:"));
  const candidates = anchors.flatMap((key) => candidatesAround(key, steps)).map((candidate) => prune(candidate, steps));
  const kept = selectWorkflows(candidates, steps);
  const book = phraseBook(kept.length > 0 ? project.entries : []);
  return kept.flatMap((candidate) => workflowOf(prune(candidate, steps), steps, project, book));
}
