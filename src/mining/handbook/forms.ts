// The form in which a command works here: how it is started, where, and with which variables and options.

import { memoize } from "es-toolkit/function";
import { slugify } from "../../../vault-schema/names.ts";
import { bestBy, countSessions, groupBy, share } from "../../../vault-schema/tally.ts";
import { asTyped, type Command, type Word } from "../../steps/command.ts";
import { isOutsideProject, isTemporary, looksLikePath } from "../../steps/files.ts";
import { actsOnRepository } from "../../steps/key.ts";
import { wordsOf } from "../../steps/verbs.ts";
import { rowsOf } from "../../tools/index.ts";
import { nameOfPlace } from "../templates/blank-names.ts";
import { AMOUNT } from "../templates/values.ts";
import type { Action } from "../timeline.ts";

export interface Part {
  kind: "launcher" | "folder" | "variable" | "option" | "operand";
  /** As typed. An option or a variable is a part twice: with its value, and without. */
  text: string;
  /** An option's or a variable's name. */
  name: string;
}

export interface UsualPart extends Part {
  runs: Action[];
  isIn: (run: Action) => boolean;
  /** Of the sessions that ran the command. */
  share: number;
}

/** A part belongs to a form if this share of its sessions used it. A value needs more, since a blank is never wrong. */
const USUAL = { part: 0.55, value: 0.7 };
/** A session with many runs may have used an option once. It must be in this share of all runs too. */
const OF_RUNS = 0.35;

const ONLY_PRINTS_OTHERWISE = /^(?:-[qv]+|--(?:quiet|verbose|silent|no-color|nologo|no-header|nocapture|tb=))$/;

/** An agent knows how to pick tests. That it mostly did is no part of the form. */
const SELECTS_TESTS = / -\S+[ =]<(?:test-[a-z-]+|value|filter|run)>/g;

/** Where the program that does the work stands among a command's words, after variables and runners. */
export function programAt({ words, classification, inner }: Command): number {
  const { argv } = inner?.classification ?? classification;
  return Math.max(words.findLastIndex(({ role }) => role !== "fixed") + 1 - argv.length, 0);
}

/** The words before that program, and its folder: `uv run`, `.venv/bin/`. */
function launcherOf(command: Command): string {
  const { words, classification } = command;
  const before = words.slice(0, programAt(command)).filter(({ role }) => role !== "variable" && role !== "fixed");
  const program = words[programAt(command)]?.raw ?? "";
  const folder = classification.script === program ? "" : program.replace(/[^/]*$/, "");
  return [...before.map(({ raw }) => raw), folder].join(" ").trim();
}

const nameOf = ({ raw }: Word): string => raw.replace(/=.*/s, "=");

/** The word after an option is its value, unless it is a path, which a switch may precede as well. */
function valueAfter(words: Word[], index: number): Word | undefined {
  const [option, next] = [words[index], words[index + 1]];
  return option?.role === "flag" && option.raw !== "--" && nameOf(option) === option.raw && next?.role === "operand"
    ? next
    : undefined;
}

function readParts({ command, step, key }: Action): Part[] {
  if (!command) return [];
  const { words } = command;
  const parts = words.flatMap((word, index): Part[] => {
    const [name, value] = [nameOf(word), valueAfter(words, index)];
    const both = (kind: Part["kind"], whole: string): Part[] =>
      [...new Set([whole, name])].map((text) => ({ kind, text, name }));
    if (word.role === "variable") return both("variable", word.raw);
    if (index <= programAt(command)) return [];
    if (word.role === "flag") return both("option", value ? `${word.raw} ${value.raw}` : word.raw);
    return word.role === "operand" ? [{ kind: "operand", text: word.raw, name: "" }] : [];
  });
  const { folder = "" } = step;
  const isInside = !isOutsideProject(folder) && !isTemporary(`${folder}/`) && !actsOnRepository(key);
  return [
    { kind: "launcher", text: launcherOf(command), name: "" },
    { kind: "folder", text: isInside ? folder : "", name: "" },
    ...parts,
  ];
}

const knownParts = new WeakMap<Action, Part[]>();

function partsOf(run: Action): Part[] {
  const parts = knownParts.get(run) ?? readParts(run);
  knownParts.set(run, parts);
  return parts;
}

/** The parts that several sessions used, the commonest first. */
export function usualParts(runs: Action[]): UsualPart[] {
  const uses = runs.flatMap((run) => partsOf(run).map((part) => ({ part, run })));
  const sessions = countSessions(runs);
  return [...groupBy(uses, ({ part }) => `${part.kind} ${part.text}`).values()]
    .flatMap((same) => {
      const having = new Set(same.map(({ run }) => run));
      const [own, isIn] = [[...having], (run: Action): boolean => having.has(run)];
      const isRepeated = countSessions(own) >= Math.min(2, sessions);
      return same[0] && isRepeated ? [{ ...same[0].part, runs: own, isIn, share: countSessions(own) / sessions }] : [];
    })
    .sort((a, b) => b.share - a.share || b.runs.length - a.runs.length || b.text.length - a.text.length);
}

export interface Form {
  /** A command that ran, less what only some runs had, and with blanks for what varied. */
  text: string;
  /** The run that it was made from. */
  model: Action;
  /** The variables and options that it has. */
  parts: UsualPart[];
}

/** A form with the runs that bear it out. */
export interface Used extends Form {
  runs: Action[];
}

/** `seen` are the values that the runs had in its place. */
function blankFor({ value }: Word, { key, classification: { check } }: Command, option = "", seen = [value]): string {
  const ofOption = rowsOf("optionBlanks").find(([command, flag]) => command.test(key) && flag.test(option))?.[2];
  const ofOperand = option === "" ? rowsOf("operandBlanks").find(([command]) => command.test(key))?.[1][0] : undefined;
  if (ofOption ?? ofOperand) return `<${ofOption ?? ofOperand}>`;
  if (looksLikePath(value) || (check !== undefined && check !== "test" && !option.startsWith("--"))) return "<path>";
  if (/^--?[a-z][A-Za-z-]{2,}=?$/.test(option)) return `<${slugify(wordsOf(option).join(" "))}>`;
  if (/^\d+$/.test(value)) return "<number>";
  if (option !== "") return /\s/.test(value) ? '"<text>"' : "<value>";
  return check ? "<test-name>" : `<${nameOfPlace({ key, position: 0, values: seen, isBranch: false })}>`;
}

/** The variables and options that most sessions used, each with its value where most of those agree on it. */
function partsOfForm(usual: UsualPart[], runs: number): UsualPart[] {
  const shareOf = (name: string): number =>
    usual.find((part) => part.text === name && part.runs.length >= OF_RUNS * runs)?.share ?? 0;
  return usual.filter(
    ({ kind, text, name, share }) =>
      (kind === "option" || kind === "variable") &&
      shareOf(name) >= USUAL.part &&
      !ONLY_PRINTS_OTHERWISE.test(name) &&
      (text === name || share >= USUAL.value * shareOf(name)),
  );
}

/** The options of a run that a form with these parts would leave out, and that may change what it does. */
export function optionsBeyond(run: Action, parts: Part[]): string[] {
  return partsOf(run).flatMap(({ kind, text, name }) =>
    kind === "option" &&
    text === name &&
    name !== "--" &&
    !ONLY_PRINTS_OTHERWISE.test(name) &&
    !parts.some((part) => part.name === name)
      ? name
      : [],
  );
}

/** Where every run had one option or another, as a mode, the command without any may do nothing. It gets the commonest. */
function withMode(parts: UsualPart[], usual: UsualPart[], runs: Action[]): UsualPart[] {
  const beyond = runs.map((run) => optionsBeyond(run, parts));
  if (beyond.some((options) => options.length === 0)) return parts;
  const mode = usual.find(
    ({ kind, text }) => kind === "option" && beyond.some((own) => own.length === 1 && own[0] === text),
  );
  const isOfMode = ({ name, share }: UsualPart): boolean => name === mode?.name && share >= USUAL.value * mode.share;
  return [...parts, ...usual.filter(isOfMode)];
}

/**
 * `models` are the runs from which it may be made, such as those with the right launcher. `needed` are options and
 * variables that it must keep.
 */
export function formOf(runs: Action[], models = runs, needed: string[] = []): Form | undefined {
  const usual = usualParts(runs);
  const parts = withMode(partsOfForm(usual, runs.length), usual, runs);
  // Any limit that was high enough is of more use than a blank.
  const isKept = ({ name, text }: Part): boolean =>
    needed.includes(name) && (!parts.some((part) => part.name === name) || AMOUNT.test(text.slice(name.length).trim()));
  if (needed.length > 0) parts.push(...usualParts(models.slice(-1)).filter(isKept));
  const fit = (run: Action): number =>
    parts.filter((part) => part.isIn(run)).length - (run.command?.words.length ?? 0) / 100;
  const model = bestBy(models, fit);
  if (!model?.command) return undefined;
  const { command } = model;
  const has = (text: string): boolean => parts.some((part) => part.text === text);
  const constants = new Set(
    usual.flatMap(({ kind, text, share }) => (kind === "operand" && share >= USUAL.value ? text : [])),
  );
  const isConstant = ({ raw }: Word): boolean => constants.has(raw);
  // An option that some run had with nothing after it takes no value.
  const isSwitch = memoize((option: string): boolean =>
    runs.some((run) => run.command?.words.some(({ raw }, at, words) => raw === option && !valueAfter(words, at))),
  );
  const takesValue = (words: Word[], at: number): boolean =>
    valueAfter(words, at) !== undefined && !isSwitch(words[at]?.raw ?? "");
  const operandsOf = ({ command: own }: Action): Word[] =>
    own?.words.filter(
      (word, at, words) =>
        word.role === "operand" && at > programAt(own) && !takesValue(words, at - 1) && !isConstant(word),
    ) ?? [];
  const isNeverBare = runs.every((run) => run.command?.words.at(-1)?.role === "operand");
  const needsOperand = share(runs, (run) => operandsOf(run).length > 0) >= (isNeverBare ? USUAL.part : USUAL.value);

  const seen = runs.flatMap((run) => operandsOf(run)[0]?.value ?? []);

  const typed = command.words.flatMap((word, at, words): string[] => {
    const [name, option] = [nameOf(word), words[at - 1]?.raw ?? ""];
    if (word.role === "variable" || (word.role === "flag" && at > programAt(command))) {
      if (!has(name)) return [];
      return has(word.raw) || name === word.raw
        ? [word.raw]
        : [name + blankFor({ ...word, value: word.value.slice(name.length) }, command, name)];
    }
    if (word.role === "fixed") return runs.every(({ step }) => step.text.includes(word.raw)) ? [word.raw] : [];
    if (word.role !== "operand" || at <= programAt(command)) return [word.raw];
    if (takesValue(words, at - 1))
      return has(option) ? [has(`${option} ${word.raw}`) ? word.raw : blankFor(word, command, option)] : [];
    // Beside files that varied, one that two sessions happened to share is no constant.
    const isOneOfFiles =
      needsOperand && looksLikePath(word.value) && operandsOf(model).some(({ value }) => looksLikePath(value));
    return isConstant(word) && !isOneOfFiles ? [word.raw] : needsOperand ? [blankFor(word, command, "", seen)] : [];
  });
  const text = typed
    .filter((word, at) => word !== typed[at - 1] || !word.startsWith("<"))
    .join(" ")
    .replace(command.classification.check === "test" ? SELECTS_TESTS : /$^/, "")
    .replace(/ --$/, "");
  return { text: asTyped(text), model, parts: parts.filter((part) => part.isIn(model)) };
}
