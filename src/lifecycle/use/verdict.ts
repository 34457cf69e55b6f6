// The verdict on one use. The first rule that fits decides.
import { type Action, passed } from "../../mining/timeline.ts";
import { type Outline, requiredSteps } from "../../procedure/index.ts";
import { shorten } from "../../text/wording.ts";
import { hasPassed, isComplete, lastTry, takes } from "./compare.ts";
import { fixFor } from "./fixes.ts";
import type { Departure, Use } from "./record.ts";

export interface UseFacts {
  name: string;
  outline: Outline;
  /** What was done after the skill loaded. */
  actions: Action[];
  departures: Departure[];
  nextPrompt: string;
  finished: boolean;
  /** The project, if the skill is not meant for it. */
  foreignProject: string | undefined;
}

export type Judgement = Pick<Use, "verdict" | "evidence">;
type Rule = (facts: UseFacts) => Judgement | undefined;

const LONGEST_QUOTE = 80;
/** A bare "no" may answer the agent's question, so it takes more than that. */
const OBJECTION =
  /\b(?:wrong skill|not (?:that|this) skill|(?:don['’]?t|do not|stop) us(?:e|ing) (?:that|this|the) (?:\S+ )?skill|not what I (?:asked|wanted|meant)|I (?:didn['’]?t|did not|never) ask)|^(?:no\W+)?(?:undo|revert) (?:that|this|it)\b|^no\W+(?:stop|wrong|that['’]s wrong)\b/i;
/** A check that finds faults in the code has done what the skill is for. */
const FINDINGS =
  /\bFAIL\b|\(fail\)|^FAILED |[Aa]ssert|\b[Ee]xpected\b|\d+ (?:\w+ )?(?:fail|error|problem|issue)|\berror(?: TS\d|\[E\d)|\.\w+[:(]\d+[:,]\d+/;

export function quoted(text: string): string {
  return `\`${shorten(text.replaceAll("`", "'"), LONGEST_QUOTE)}\``;
}

export function foundFaults({ step, command }: Action): boolean {
  return command?.classification.check !== undefined && (step.errors ?? []).some((line) => FINDINGS.test(line));
}

function triesOf({ outline, actions }: UseFacts): Action[] {
  return outline.steps.flatMap(({ key }) => lastTry(actions, key) ?? []);
}

function onFailure(action: Action): Judgement {
  const { step } = action;
  const errors = step.errors ?? [];
  if (step.outcome === "refused") return { verdict: "misfired", evidence: `${quoted(step.text)} was refused` };
  if (foundFaults(action))
    return { verdict: "unknown", evidence: `${quoted(step.text)} found faults in the code, and was left failing` };
  const cause = errors[0] === undefined ? "" : ` with ${quoted(errors[0])}`;
  return { verdict: "misfired", evidence: `${quoted(step.text)} failed${cause}, and never passed` };
}

function objected({ nextPrompt }: UseFacts): Judgement | undefined {
  if (!OBJECTION.test(nextPrompt)) return undefined;
  return { verdict: "misfired", evidence: `you answered ${quoted(nextPrompt)}` };
}

function stepFailed(facts: UseFacts): Judgement | undefined {
  const failures = triesOf(facts).filter(({ step }) => step.outcome === "failed" || step.outcome === "refused");
  // A task that is still going on may yet put it right.
  const judged = failures.filter(({ step }) => facts.finished || step.outcome === "refused").map(onFailure);
  return judged.find(({ verdict }) => verdict === "misfired") ?? judged[0];
}

function errorCameBack({ outline, actions, finished }: UseFacts): Judgement | undefined {
  const [fix] = outline.isRecovery ? outline.fixes : [];
  const fixedAt = actions.findLastIndex((action) => passed(action) && fix?.keys.some((key) => takes(action, key)));
  if (!fix || fixedAt < 0 || !actions.slice(fixedAt).some((action) => fixFor(action, [fix]))) return undefined;
  return { verdict: finished ? "misfired" : "unknown", evidence: `${quoted(fix.error)} came back after the fix` };
}

function ranItsScript({ name, actions, finished }: UseFacts): Judgement | undefined {
  const run = actions.findLast(({ command }) => command?.classification.script?.includes(`${name}/scripts/`));
  if (run && passed(run)) return { verdict: "worked", evidence: "its script ran and passed" };
  return run?.step.outcome === "failed" && finished ? onFailure(run) : undefined;
}

function departed({ departures }: UseFacts): Judgement | undefined {
  const swap = departures.find((departure) => departure.kind === "replace");
  return swap && { verdict: "unknown", evidence: `${quoted(swap.by)} ran in place of ${quoted(swap.key)}` };
}

function worked({ outline, actions }: UseFacts): Judgement | undefined {
  if (!isComplete(outline, (step) => hasPassed(actions, step))) return undefined;
  const keys = outline.steps.filter((step) => hasPassed(actions, step)).map(({ key }) => quoted(key));
  return { verdict: "worked", evidence: `${keys.join(", ")} ran and passed` };
}

function nothingRan(facts: UseFacts): Judgement | undefined {
  const { outline, finished, foreignProject } = facts;
  if (outline.steps.length === 0) return { verdict: "unknown", evidence: "it has no steps to look for" };
  if (!finished) return { verdict: "unknown", evidence: "the work was not finished" };
  if (triesOf(facts).length > 0) return undefined;
  if (foreignProject)
    return { verdict: "misfired", evidence: `it was loaded in ${foreignProject}, which it is not for` };
  return outline.isLoose
    ? { verdict: "unknown", evidence: "none of its commands ran, but it may have served as advice" }
    : { verdict: "no-op", evidence: "it was loaded, and none of its steps ran" };
}

const RULES: Rule[] = [objected, stepFailed, errorCameBack, departed, worked, ranItsScript, nothingRan];

export function judgeUse(facts: UseFacts): Judgement {
  for (const rule of RULES) {
    const judgement = rule(facts);
    if (judgement) return judgement;
  }
  const required = requiredSteps(facts.outline);
  const done = required.filter((step) => hasPassed(facts.actions, step));
  return { verdict: "unknown", evidence: `${done.length} of its ${required.length} steps are known to have passed` };
}
