// A fix in words: its steps, and the one line that stands for it among a workflow's pitfalls.
import { union } from "es-toolkit/array";
import { code, type Phrase } from "../../../vault-schema/markdown.ts";
import { commonest, countSessions, mean, unique } from "../../../vault-schema/tally.ts";
import { commandName, hidesScript } from "../../steps/command.ts";
import { plainName } from "../../steps/corrected.ts";
import { isOutsideProject } from "../../steps/files.ts";
import { actsOnRepository } from "../../steps/key.ts";
import { intentOf } from "../../steps/purpose.ts";
import { codeSeries } from "../../text/series.ts";
import { counted } from "../../text/wording.ts";
import { hasRole } from "../../tools/index.ts";
import { ONCE_APPROVED, passesGuard } from "../draft/effects.ts";
import type { ProcedureStep } from "../pattern.ts";
import { programAt } from "../templates/cells.ts";
import { linkBlanks } from "../templates/link-blanks.ts";
import { procedureStep } from "../templates/procedure-step.ts";
import { markFix, markSuggested } from "../templates/suggested.ts";
import { templateOf, textOf } from "../templates/template.ts";
import { type Action, passed } from "../timeline.ts";
import type { Attempt } from "./attempts.ts";
import { type Difference, passedWithStartOf } from "./differences.ts";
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

const LONGEST_EXAMPLE = 80;
const CHANGES_START = /^(?:program|folder)$/;

function struckOneCommand(fixed: Attempt[]): boolean {
  return unique(fixed.map(({ failure }) => failure.key)).length === 1;
}

function isStep({ kind }: Pick<Difference, "kind">): boolean {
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
  const avoided = named("avoid") ?? named("bare");
  const renamed = named("rename");
  if (renamed) words.push(" with ", code(renamed));
  else if (named("quote") !== undefined) words.push(" with that argument in quotes");
  else if (named("fewer")) words.push(" with fewer arguments");
  else if (program) words.push(" with ", code(program));
  else if (added?.endsWith("=") && !added.startsWith("-")) words.push(" with ", code(added.slice(0, -1)), " set");
  else if (added?.includes(" ")) words.push(" with another ", code(added.split(" ", 1)[0] ?? ""));
  else if (added)
    words.push(" with ", code(added.replace(/=$/, "")), ...(dropped ? [" in place of ", code(dropped)] : []));
  else if (dropped) words.push(" without ", code(dropped.replace(/=$/, "")));
  else if (avoided) words.push(" without ", code(avoided));
  if (folder) words.push(...(folder === "." ? [" from the repository root"] : [" from ", code(`${folder}/`)]));
  return words;
}

/** Quotes, and a wrapper that is left out, cure any command. The one that was run is only an example. */
function plainAdvice({ differences: [difference], fixed }: Fix): Phrase[] | undefined {
  if (difference?.kind === "quote") {
    const bare = fixed.flatMap(({ failure }) => failure.command?.words.filter(({ raw, value }) => raw === value) ?? []);
    const signs = unique(bare.flatMap(({ raw }) => raw.match(/[*?[^{]/g) ?? [])).sort();
    return signs.length > 0
      ? ["quote an argument that holds ", ...codeSeries(signs, "or")]
      : ["put that argument in quotes"];
  }
  if (difference?.kind === "rename") return ["write ", code(difference.what), " in place of the name that it quotes"];
  if (difference?.kind === "bare") return ["run it without ", code(difference.what)];
  if (difference?.kind === "fewer") return [`give it only ${counted(Number(difference.what), "argument")} at a time`];
  const dropped = fixed.flatMap(({ failure: { step }, retry }) =>
    step.text.endsWith(` ${retry.step.text}`) ? step.text.slice(0, -retry.step.text.length - 1) : [],
  );
  const usual = commonest(dropped, (wrapper) => wrapper);
  return usual[0] && usual.length > fixed.length / 2 ? ["run it without ", code(usual[0])] : undefined;
}

/** Nothing if it is one session's command, with that day's values. */
function exampleOf({ key, text }: ProcedureStep, { differences, fixed }: Fix): Phrase[] {
  if (countSessions(fixed.filter(({ retry }) => retry.key === key)) < 2 || text.length > LONGEST_EXAMPLE) return [];
  return [", as in ", code(differences[0]?.kind === "quote" ? text.replace(/(?<= )<[\w-]+>(?= |$)/g, '"$&"') : text)];
}

function adviceOf(steps: ProcedureStep[], retry: ProcedureStep | undefined, correction: Phrase[], fix: Fix): Phrase[] {
  const where = ({ folder }: ProcedureStep): Phrase[] => (folder ? [" in ", code(`${folder}/`)] : []);
  const first = steps.flatMap((step) => [
    step.kind === "shell" ? "run " : step.kind === "mcp" ? "call " : `${WHERE_TO_LOOK.toLowerCase()} `,
    code(step.text),
    ...where(step),
    ", then ",
  ]);
  if (correction.length === 0 || !retry) return [...first, "run it again"];
  const plain = plainAdvice(fix);
  if (plain) return [...first, ...plain, ...exampleOf(retry, fix)];
  return [...first, "use ", code(retry.text), ...where(retry)];
}

/** A form that has lost the change among its blanks would be the very one that failed. */
function showsChange(text: string, { kind, what }: Difference): boolean {
  const words = text.split(" ");
  if (kind === "add") return words.some((word) => word === what || word.startsWith(what.replace(/=?$/, "=")));
  return (
    (kind !== "value" && kind !== "operand") ||
    text
      .replace(/["']/g, "")
      .replace(/(?<= -[^\s=]+)=/g, " ")
      .includes(what.replace(/["']/g, ""))
  );
}

/**
 * The failed command as it then ran. Where only the way of starting it was wrong, what it was given is beside the
 * point.
 */
function retryStep({ fixed, differences }: Fix, correction: Phrase[]): ProcedureStep | undefined {
  const [lead] = differences;
  const alike = fixed.filter((attempt) => lead && differenceIn(attempt, lead));
  // Where the cure was typed in several ways, all of them show what varies, and one is told.
  const told = commonest(alike.length > 0 ? alike : fixed, ({ retry }) => retry.key);
  const attempts = fixed.filter(({ retry }) => retry.key === told[0]?.retry.key);
  const retries = attempts.map(({ retry }) => retry);
  // A cure may have needed all that it added, although the sessions agree on only a part of that.
  const added = lead?.kind === "add" ? told.at(-1)?.differences.filter(({ kind }) => kind === "add") : [];
  // Where a check was only started wrongly, all its runs show better which options it needs.
  const [cured] = retries;
  const isStart = cured?.command?.classification.check && differences.every(({ kind }) => CHANGES_START.test(kind));
  const template = templateOf(
    isStart ? union(cured.peers.filter(passedWithStartOf(cured)), retries) : retries,
    told.map(({ retry }) => retry),
    added?.map(({ what }) => what),
  );
  const { model } = template;
  const command = model?.command;
  if (!model || !command) return undefined;
  const start = command.words
    .slice(0, programAt(command) + 1)
    .filter(({ role }) => role !== "fixed")
    .map(({ raw }) => raw);
  const avoided = differences.find(({ kind }) => kind === "avoid")?.what ?? "";
  const replacement =
    fixed[0]?.failure.command?.words[0]?.value === avoided
      ? start.findLastIndex((word) => plainName(word) === plainName(avoided))
      : -1;
  const isThrownAway = hidesScript(model) || isOutsideProject(command.classification.script ?? "");
  const isRestarted =
    hasRole(plainName(avoided), "interpreter") && fixed.some(({ failure }) => failure.key !== model.key);
  const isForOneCommand = struckOneCommand(fixed);
  const text =
    replacement >= 0 && (isRestarted || !isForOneCommand)
      ? start.slice(0, replacement + 1).join(" ")
      : isThrownAway
        ? start.join(" ")
        : textOf(template);
  const isFailingForm =
    differences.every(({ kind }) => !/^(?:folder|again|quote|fewer|bare)$/.test(kind) && !isStep({ kind })) &&
    text === textOf(templateOf(attempts.map(({ failure }) => failure)));
  const isClear = !isFailingForm && differences.slice(0, 1).every((each) => showsChange(text, each));
  if (!isClear && !isThrownAway) return undefined;
  const { folder = "." } = model.step;
  const needsFolder =
    differences.some(({ kind }) => kind === "folder") || retries.every(({ step }) => step.folder === folder);
  return {
    kind: "shell",
    key: model.key,
    name: commandName(command),
    text: markFix(
      markSuggested(text, retries),
      attempts.map(({ failure, retry }) => ({ failure, action: retry })),
    ),
    folder:
      needsFolder && folder !== "." && !isOutsideProject(folder) && !actsOnRepository(model.key) ? folder : undefined,
    label:
      correction.length > 0 ? ["Run it", ...correction, ...(isForOneCommand ? [] : [", as in"])] : ["Run it again"],
    specificity: intentOf(model).specificity,
  };
}

export function remedyOf(fix: Fix): Remedy {
  const { differences, fixed } = fix;
  const usesOf = (difference: Difference): Use[] =>
    fixed.flatMap((attempt) => {
      const action = differenceIn(attempt, difference)?.action;
      return action && passed(action) ? [{ attempt, failure: attempt.failure, action }] : [];
    });
  const delay = (uses: Use[]): number => mean(uses.map(({ action, attempt }) => action.index - attempt.retry.index));
  const parts = differences
    .filter(isStep)
    .map(usesOf)
    .sort((a, b) => delay(a) - delay(b))
    .map((uses) => {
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
  const correction = correctionOf(differences);
  const isForOneCommand = struckOneCommand(fixed);
  const retry = isForOneCommand || correction.length > 0 || steps.length === 0 ? retryStep(fix, correction) : undefined;
  const all = retry ? [...steps, retry] : steps;
  return {
    steps: all,
    values,
    showsRetry: retry !== undefined,
    isForOneCommand,
    advice: [...(all.some(passesGuard) ? [`${ONCE_APPROVED}, `] : []), ...adviceOf(steps, retry, correction, fix)],
  };
}
