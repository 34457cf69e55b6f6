// What a command's line says beside the command: what it is for, when to run it, and what comes first.
import { posix } from "node:path";
import type { Phrase } from "../../../vault-schema/markdown.ts";
import { commonest, countSessions, groupBy, sumBy } from "../../../vault-schema/tally.ts";
import { type Command, commandName, hidesScript } from "../../steps/command.ts";
import { knownIntent } from "../../steps/intents.ts";
import { actsOnRepository } from "../../steps/key.ts";
import { intentOf } from "../../steps/purpose.ts";
import { contentOf } from "../../text/clauses.ts";
import { stemsOf } from "../../text/clearest-wording.ts";
import { codeSeries, series } from "../../text/series.ts";
import { hasRole } from "../../tools/index.ts";
import { agreedDescription } from "../descriptions.ts";
import { startRuns } from "../discover/candidate.ts";
import { isOwnScript } from "../news.ts";
import type { ProcedureStep } from "../pattern.ts";
import { cellsOf, folderOf } from "../templates/cells.ts";
import { markSuggested } from "../templates/suggested.ts";
import { blanksOf, settingNames, type Template } from "../templates/template.ts";
import type { Blank } from "../templates/values.ts";
import { type Action, passed } from "../timeline.ts";
import type { Changes } from "../workflows/changes.ts";
import { changeInSessions, precedingChange } from "../workflows/habit.ts";
import { uncapitalized } from "../workflows/phrases.ts";

/** How a command is run here, with the runs that bear it out. */
export interface Form extends Pick<Template, "settings"> {
  text: string;
  model: Action;
  command: Command;
  runs: Action[];
  /** What goes into a blank, by the blank. */
  hints: Map<string, Phrase[]>;
}

/** Options of a well-known command that is no check are more often one task's than the project's. */
export const MIN_SESSIONS_FOR_OPTIONS = 8;
/** Its line says how a commit is made here, and never that one is to be made. */
export const COMMIT = "git commit";
/** A program that is run from source is this specific if it is a tool of the project, such as a generator. */
const OWN_CHORE = 0.5;
const ENTRY_POINT = /(?:^|\/)(?:cli|main|index)\.\w+$/;
const CHOICES = { most: 6, share: 0.8 };
const PLAIN_WORD = /^[a-z][a-z-]{1,19}$/;
const SHORT_NAME = /^\p{L}[\p{L}\d_.:/-]{1,31}$/u;
export const UNEXPLAINED_BLANK = /<(?:name|value|target)>/;
const ONLY_CHECKS = /[ :-](?:check|diff|dry-run|verify-no-changes|list-different)\b| -[ld](?! -w)(?: |$)/;
const SIDE_FILE = /\.(?:mdx?|rst|sh|ya?ml)\b/;

/**
 * The kind of file, such as documents or scripts, that a tool checks beside the code. No agent would look for that
 * tool.
 */
export function sideKindOf({ classification: { check, script } }: Command, runs: Action[]): string | undefined {
  if ((check !== "lint" && check !== "format") || script) return undefined;
  const kinds = commonest(
    runs.flatMap(({ step }) => SIDE_FILE.exec(step.text)?.[0] ?? []),
    (kind) => kind,
  );
  return kinds.length > runs.length / 2 ? kinds[0] : undefined;
}

/** The few plain words that a blank nearly always held, or else examples, where its name does not say what it takes. */
function hintFor({ name, values }: Blank): Phrase[] | undefined {
  const uses = [...values].map(([{ session }, value]) => ({ session, value }));
  const ranked = [...groupBy(uses, ({ value }) => value)].sort(([, a], [, b]) => countSessions(b) - countSessions(a));
  const coverAll = (some: typeof ranked): boolean =>
    some.length > 1 && sumBy(some, ([, own]) => own.length) >= CHOICES.share * uses.length;
  const valuesOf = (some: typeof ranked): string[] => some.map(([value]) => value).sort();
  const usual = ranked.filter(([value, own]) => PLAIN_WORD.test(value) && countSessions(own) >= 2);
  if (coverAll(usual) && usual.length <= CHOICES.most) return series(valuesOf(usual), "or");
  const examples = ranked.filter(([value]) => SHORT_NAME.test(value));
  if (!UNEXPLAINED_BLANK.test(`<${name}>`) || !coverAll(examples)) return undefined;
  return ["such as ", ...codeSeries(valuesOf(examples.slice(0, 2)), "or")];
}

export function hintsIn(template: Template): Form["hints"] {
  const hints = blanksOf(template).map((blank) => [`<${blank.name}>`, hintFor(blank)]);
  return new Map(hints.filter((pair): pair is [string, Phrase[]] => pair[1] !== undefined));
}

export function hasSettings(run: Action, settings: Form["settings"]): boolean {
  const own = cellsOf(run).settings;
  return settings.every(({ stem, value }) => own.some((cell) => cell.stem === stem && (!value || cell.raw === value)));
}

/** Undefined if neither the history nor the command's own name tells. */
export function purposeOf({ text, model, command, settings, runs }: Form): string | undefined {
  const { label, check } = intentOf(model);
  if (model.key === COMMIT) return "When asked to commit";
  // Each query has a purpose of its own.
  if (hasRole(command.classification.program, "database") && label !== "") return label;
  const kind = sideKindOf(command, runs);
  if (kind) return `${check && ONLY_CHECKS.test(text) ? "Check" : label} ${kind} files`;
  // What a run without the form's options was for may be something else.
  const alike = runs.filter((run) => hasSettings(run, settings));
  const plain = alike.filter((run) => settingNames(run).length <= settings.length);
  const described = agreedDescription(countSessions(plain) >= 2 ? plain : alike, text);
  if (described) return described;
  if (model.command?.classification.check === "format" && ONLY_CHECKS.test(text)) return "Check the formatting";
  const { script, program, subcommands } = command.classification;
  // The name of the project's own program says nothing of what one use of it is for.
  const isFromSource =
    subcommands[0] === "run" && hasRole(program, "toolchain") && intentOf(model).specificity < OWN_CHORE;
  if (!check && (isFromSource || ENTRY_POINT.test(script ?? "")))
    return `Run the program from source${/^ \w/.test(text.split(script ?? "\n")[1] ?? "") ? ", for example" : ""}`;
  // A label that is made of an unknown program's words is seldom good English. It will do for a command in wide use, or
  // if the agents used its verb.
  const [verb] = stemsOf(label);
  const usesVerb = ({ step }: Action): boolean =>
    !!verb && stemsOf(step.description?.replaceAll("-", " ") ?? "").includes(verb);
  const isSound =
    check ||
    knownIntent(model.key) ||
    script !== undefined ||
    countSessions(runs) >= MIN_SESSIONS_FOR_OPTIONS ||
    countSessions(runs.filter(usesVerb)) >= 2;
  if (isSound && label !== "") return label + (check && /[ :-]fix\b/.test(text) ? " and fix" : "");
  return agreedDescription(alike, text, { isLastResort: true });
}

/** One folder's tests are not "the tests" of a project that runs others elsewhere. */
export function ofPart(
  purpose: string | undefined,
  [folder, ...others]: string[],
  actions: Action[],
): string | undefined {
  if (!folder || others.length > 0 || !/^Run (?:the )?tests$/.test(purpose ?? "")) return purpose;
  const elsewhere = actions.filter(
    (run) => run.command?.classification.check === "test" && passed(run) && folderOf(run) !== folder,
  );
  return countSessions(elsewhere) > 2 ? `Run the ${posix.basename(folder)} tests` : purpose;
}

/** What a second form is for, in brackets, if the agents' words for it say more than what is `told` of the first. */
export function ownPurposeOf({ runs, text }: Form, told: string): Phrase[] {
  const [said = "", known] = [agreedDescription(runs, text), stemsOf(told)];
  const saysMore = contentOf(said).some(({ kind, stem }) => kind === "telling" && !known.includes(stem));
  return saysMore ? [` (${uncapitalized(said)})`] : [];
}

/** A generator is of use only to one who knows which change calls for it. */
export function occasionOf({ runs, model, command }: Form, changes: Changes): Phrase[] | undefined {
  // What builds one part of a project may be its generator.
  const intent = { ...intentOf(model), ...(model.command?.classification.check === "build" && { check: undefined }) };
  if (intent.check || intent.reads || intent.goal || actsOnRepository(model.key)) return undefined;
  const started = startRuns(runs);
  const atOnce = precedingChange(started, [{ step: { ...model.step, key: model.key }, intent }], changes);
  // An agent often remembers the project's own generator only at the end of its task.
  return atOnce ?? (isOwnScript(command) ? changeInSessions(started, changes) : undefined);
}

/** The step that came straight before it in the same call nearly every time, such as one that sets up the shell. */
export function setUpOf({ runs }: Form): ProcedureStep[] {
  const before = runs.flatMap(({ line, index, call }) =>
    line[index - 1]?.call === call ? (line[index - 1] ?? []) : [],
  );
  const usual = commonest(before, ({ step }) => step.text);
  const [model] = usual;
  if (!model?.command || usual.length < 0.9 * runs.length || intentOf(model).check || hidesScript(model)) return [];
  const { key, step, command } = model;
  return [
    {
      kind: "shell",
      key,
      name: commandName(command),
      text: markSuggested(step.text, usual),
      folder: step.folder,
      label: ["First"],
      specificity: 1,
    },
  ];
}
