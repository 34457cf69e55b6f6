// A fix in words: its steps, and the one line that stands for it among a workflow's pitfalls.
import { code, type Phrase } from "../../../vault-schema/markdown.ts";
import { commonest, sum } from "../../../vault-schema/tally.ts";
import type { ProcedureStep } from "../pattern.ts";
import { linkBlanks } from "../templates/link-blanks.ts";
import { procedureStep } from "../templates/procedure-step.ts";
import { markFix } from "../templates/suggested.ts";
import { templateOf } from "../templates/template.ts";
import { type Action, passed } from "../timeline.ts";
import type { Attempt } from "./attempts.ts";
import type { Difference } from "./differences.ts";
import { differenceIn, type Fix } from "./fixes.ts";

export interface Remedy {
  steps: ProcedureStep[];
  values: Record<string, string[]>;
  /** "run `make deps`, then repeat the step" */
  advice: Phrase[];
  /** The last step is the failed command, as it then passed. */
  showsRetry: boolean;
  /** It was always the same command that failed. */
  isForOneCommand: boolean;
}

interface Use {
  attempt: Attempt;
  failure: Action;
  action: Action;
}

/** The ledger holds no file contents, so an edit is known by its place alone. */
const WHERE_TO_LOOK = "Correct what the error names in";

function isStep({ kind }: Difference): boolean {
  return kind === "run" || kind === "edit";
}

/** How the command itself was changed, as it follows "run it". */
function correctionOf(differences: Difference[]): Phrase[] {
  const named = (kind: Difference["kind"]): string | undefined =>
    differences.find((difference) => difference.kind === kind)?.what;
  const [program, added, dropped, folder] = [
    named("program") ?? named("operand"),
    named("add") ?? named("value"),
    named("drop"),
    named("folder"),
  ];
  const words: Phrase[] = [];
  if (program) words.push(" with ", code(program));
  else if (added?.endsWith("=") && !added.startsWith("-")) words.push(" with ", code(added.slice(0, -1)), " set");
  else if (added?.includes(" ")) words.push(" with another ", code(added.split(" ", 1)[0] ?? ""));
  else if (added)
    words.push(" with ", code(added.replace(/=$/, "")), ...(dropped ? [" in place of ", code(dropped)] : []));
  else if (dropped) words.push(" without ", code(dropped.replace(/=$/, "")));
  if (folder) words.push(...(folder === "." ? [" from the repository root"] : [" from ", code(`${folder}/`)]));
  return words;
}

function adviceOf(steps: ProcedureStep[], retry: ProcedureStep | undefined, correction: Phrase[]): Phrase[] {
  const where = ({ folder }: ProcedureStep): Phrase[] => (folder ? [" in ", code(`${folder}/`)] : []);
  const first = steps.flatMap((step) => [
    step.kind === "shell" ? "run " : step.kind === "mcp" ? "call " : `${WHERE_TO_LOOK.toLowerCase()} `,
    code(step.text),
    ...where(step),
    ", then ",
  ]);
  if (correction.length === 0 || !retry) return [...first, "repeat the step"];
  return [...first, "run it", ...correction, ", as in ", code(retry.text)];
}

export function remedyOf({ differences, fixed }: Fix): Remedy {
  const asWritten = fixed.filter((attempt) =>
    differences.slice(0, 1).every((difference) => differenceIn(attempt, difference)),
  );
  const usesOf = (actionOf: (attempt: Attempt) => Action | undefined): Use[] =>
    asWritten.flatMap((attempt) => {
      const action = actionOf(attempt);
      return action && passed(action) ? [{ attempt, failure: attempt.failure, action }] : [];
    });
  const delay = (uses: Use[]): number =>
    sum(uses.map(({ action, attempt }) => action.index - attempt.retry.index)) / uses.length;
  const before = differences
    .filter(isStep)
    .map((difference) => usesOf((attempt) => differenceIn(attempt, difference)?.action))
    .sort((a, b) => delay(a) - delay(b));
  const retries = commonest(
    usesOf(({ retry }) => retry),
    ({ action }) => action.key,
  );
  const correction = correctionOf(differences);
  const isForOneCommand = commonest(fixed, ({ failure }) => failure.key).length === fixed.length;
  const showsRetry = retries.length > 0 && (isForOneCommand || correction.length > 0);

  const parts = [...before, ...(showsRetry ? [retries] : [])].map((uses) => {
    const actions = uses.map(({ action }) => action);
    return { uses, actions, template: templateOf(actions) };
  });
  const attemptOf = new Map(parts.flatMap(({ uses }) => uses.map(({ action, attempt }) => [action, attempt])));
  const values = linkBlanks(
    parts.map(({ template }) => template),
    (action) => attemptOf.get(action),
  );
  const steps = parts.flatMap(({ uses, actions, template }) => {
    const step = procedureStep(actions, template);
    if (!step) return [];
    return [{ ...step, text: markFix(step.text, uses), label: step.kind === "edit" ? [WHERE_TO_LOOK] : step.label }];
  });
  const retry = showsRetry ? steps.at(-1) : undefined;
  const example = isForOneCommand ? [] : [", as in"];
  if (retry) retry.label = correction.length > 0 ? ["Run it", ...correction, ...example] : ["Run it again"];
  return {
    steps,
    values,
    showsRetry,
    isForOneCommand,
    advice: adviceOf(
      steps.filter((step) => step !== retry),
      retry,
      correction,
    ),
  };
}
