// One command for many: what was constant stays, and what varied becomes a blank.
import { commandName } from "../steps/command.ts";
import { isTemporary } from "../steps/files.ts";
import type { Action } from "../steps/timeline.ts";
import { bestBy, groupBy, share, sum, unique } from "../tally.ts";
import { ENVIRONMENT_WORD, isSwitch, nameByShape, nameOfPlace, type Place, proseName, VERSION } from "./blank-names.ts";
import { type Cell, cellsOf, isEverything, looksLikePath, type Sample, typicalSamples, weightOf } from "./shape.ts";

export interface Blank {
  name: string;
  /** Written anew each time, so its values are worth neither showing nor comparing. */
  prose: boolean;
  values: Map<Action, string>;
}

export type Piece = string | Blank;

export interface Template {
  /** The command without its arguments. */
  name?: string;
  pieces: Piece[];
  /** The share of the step's runs that had this form. */
  agreement: number;
  /** Its options and variables, whose values did not vary. */
  constants: string[];
}

interface Use extends Sample {
  action: Action;
}

/** One cell of each use. */
type Column = (Cell & { action: Action; weight: number })[];

const CONSTANT_SHARE = 0.7;
const ELIDED = /<(?:text|more)>/;
const PRESENTATION = /^(?:--(?:json|jq|limit|tail|format|output|timeout|since|tb|max-time|write-out)|-[wLj])=?$/;
/** An id or a version is taken for a constant only if more than one session used it. */
const IDENTIFIER = /^\d{2,}$|^v?\d+\.\d+\.\d+|(?<![\w:])(?=[a-f]*\d)[\da-f]{7,}\b/;
const SEPARATOR = /([/:@=?&])/;

function prevailing(column: Column, keyOf: (cell: Cell) => string, least: number): Column | undefined {
  const top = bestBy(groupBy(column, keyOf).values(), weightOf) ?? [];
  return weightOf(top) >= least * weightOf(column) ? top : undefined;
}

function blank(name: string, column: Column, read: (cell: Cell) => string, prose = false): Blank {
  return { name, prose, values: new Map(column.map((cell) => [cell.action, read(cell)])) };
}

/** Values that belong to one occasion, however often it was repeated: another call's variable, a temporary path. */
function isFleeting({ value, raw }: Cell): boolean {
  return ELIDED.test(raw) || isTemporary(value) || (/\$\{?[a-z]/.test(raw) && !raw.startsWith("'"));
}

/** `v1.2.3`, `"chore: release 1.2.3"` and `config/staging.yml` are constant but for one part. */
function around(column: Column, part: RegExp, name: string): Piece[] | undefined {
  const top = prevailing(column, ({ raw }) => raw.replace(part, "\0"), 0.5);
  const [before, after] = top?.[0]?.raw.replace(part, "\0").split("\0") ?? [];
  const partOf = ({ raw }: Cell): string => part.exec(raw)?.[0] ?? "";
  if (!top || before === undefined || after === undefined || ELIDED.test(before + after)) return undefined;
  return unique(top.map(partOf)).length > 1 || column.length === top.length
    ? [before, blank(name, top, partOf), after]
    : undefined;
}

function nameOfSegment(values: string[], previous: string, separator: string): string {
  const numeric = values.every((value) => /^\d+$/.test(value));
  if (separator === ":") return numeric ? "port" : "tag";
  const noun = /^[a-z-]{3,20}$/.test(previous) ? previous.replace(/(?<!s)s$/, "").replace(/^pull$/, "pr") : "";
  if (numeric) return noun === "pr" || noun === "issue" ? `${noun}-number` : `${noun}-id`.replace(/^-/, "");
  if (values.every((value) => /\.[a-z]+$/.test(value))) return "file";
  return nameByShape(values) ?? (noun && (separator === "=" || previous.endsWith("s")) ? noun : "name");
}

/** `repos/shop/pulls/12/comments` and `registry/app:4f2a` vary in one or two of their segments. */
function aroundSegments(column: Column): Piece[] | undefined {
  const segmentsOf = ({ raw }: Cell): string[] => raw.replace(/^["']|["']$/g, "").split(SEPARATOR);
  const alike = prevailing(
    column,
    (cell) =>
      segmentsOf(cell)
        .filter((_, index) => index % 2 === 1)
        .join(""),
    0.8,
  );
  const model = alike?.[0];
  if (!alike || !model || /[\s$]/.test(model.raw) || isFleeting(model)) return undefined;
  const segments = segmentsOf(model);
  const pieces = segments.map((segment, index): Piece => {
    const read = (cell: Cell): string => segmentsOf(cell)[index] ?? "";
    const values = alike.map(read);
    const isNumber = /^\d+$/.test(segment) && segments[index - 1] === "/";
    if (!isNumber && values.every((value) => value === segment)) return segment;
    return blank(nameOfSegment(values, segments[index - 2] ?? "", segments[index - 1] ?? ""), alike, read);
  });
  const blanks = pieces.filter((piece) => typeof piece !== "string").length;
  const constants = pieces.filter((piece) => typeof piece === "string" && /\w/.test(piece)).length;
  const quote = /^["']/.exec(model.raw)?.[0] ?? "";
  return blanks <= 2 && constants >= blanks ? [quote, ...pieces, quote] : undefined;
}

/** Several sessions may work on one pull request or branch, and it is still gone by the time that a skill is used. */
function isPassing(value: string, sessions: number, place: Place): boolean {
  if (place.isBranch) return !/^(?:main|master|trunk|dev|develop|staging)$/.test(value);
  if (/\/(?:pulls|issues|runs|jobs|merge_requests)\/\d+/.test(value)) return true;
  if (PRESENTATION.test(place.option ?? "") || !IDENTIFIER.test(value)) return false;
  return sessions < 2 || /^(?:\w+-number|run-id|commit|revision|pod)$/.test(nameOfPlace(place));
}

function piecesOf(column: Column, place: Place, exemplar: Action): Piece[] {
  const prose = proseName(place.key, place.option);
  const constant = prevailing(column, ({ value }) => value, CONSTANT_SHARE);
  const kept = constant?.at(-1);
  const byEnvironment = prose ? undefined : around(column, ENVIRONMENT_WORD, "environment");
  if (byEnvironment && unique(place.values).length > 1) return byEnvironment;
  const sessions = unique(constant?.map(({ action }) => action.session) ?? []).length;
  const isOneOff = prose ? sessions < 3 : isPassing(kept?.value ?? "", sessions, place);
  if (kept && !isFleeting(kept) && !isOneOff) return [kept.raw];

  // How to print and how much is a matter of taste, so any value that worked will do. So will a check of everything.
  const taste = PRESENTATION.test(place.option ?? "")
    ? column.find((cell) => cell.action === exemplar && !isFleeting(cell))
    : undefined;

  const standing = taste ?? (place.check ? column.findLast(({ value }) => isEverything(value)) : undefined);
  if (standing) return [standing.raw];

  const versioned = around(column, VERSION, "version");
  if (versioned) return versioned;
  if (prose) return ['"', blank(prose, column, ({ value }) => value, true), '"'];
  const name = nameOfPlace(place);
  const isWhole =
    /^(?:branch|files|bookmark|worktree|base|package)$/.test(name) || (place.check && name.endsWith("path"));
  const segmented = isWhole ? undefined : aroundSegments(column);
  if (segmented) return segmented;
  const spaced = column.some(({ many, value }) => !many && /[\s|*;]|<text>/.test(value)) && name !== "files";
  const whole = blank(name, column, ({ value }) => value, name === "files" || spaced);
  return spaced ? ['"', whole, '"'] : [whole];
}

function usesOf(actions: Action[]): Use[] {
  const bySession = groupBy(actions, ({ session }) => session);
  return actions.flatMap((action, index) => {
    // Later runs count for more, since commands drift.
    const weight = (1 + index / actions.length / 2) / (bySession.get(action.session)?.length ?? 1);
    const cells = action.command ? cellsOf(action.command) : [];
    const hasTarget = cells.some(
      ({ role, value }) => role === "operand" && looksLikePath(value.split(" ")[0] ?? "") && !isEverything(value),
    );
    return action.command
      ? [{ action, cells, weight, isNarrow: hasTarget && action.command.classification.check !== undefined }]
      : [];
  });
}

/** The use whose words the others share most. */
function mostTypical(uses: Use[]): Use | undefined {
  const wordsOf = ({ cells }: Use): string[] =>
    cells.flatMap(({ value }, index) => value.split(",", 8).map((word) => `${index} ${word}`));
  const frequency = groupBy(uses.flatMap(wordsOf), String);
  return bestBy(
    uses,
    (use) => sum(wordsOf(use).map((word) => frequency.get(word)?.length ?? 0)) - use.action.step.text.length / 1000,
  );
}

/** The actions are runs of one step that passed, oldest first. */
export function templateOf(actions: Action[]): Template {
  const all = usesOf(actions);
  const uses = typicalSamples(all);
  const model = mostTypical(uses);
  const typical = new Set(uses);
  const rest = all.filter((use) => !typical.has(use));
  const name = model?.action.command && commandName(model.action.command);
  const template: Template = { name, pieces: [], agreement: model ? weightOf(uses) / weightOf(all) : 1, constants: [] };
  let position = 0;
  model?.cells.forEach((cell, index) => {
    template.pieces.push(index === 0 ? cell.stem : ` ${cell.stem}`);
    if (cell.role === "flag" || cell.role === "variable") template.constants.push(cell.stem);
    if (cell.raw === "") return;
    const previous = model.cells[index - 1];
    const followsOption = previous?.role === "flag" && previous.raw === "" && !isSwitch(previous.stem);
    const option = cell.stem || (followsOption ? previous.stem : undefined);
    const cellAt = ({ cells, action, weight }: Use): Column =>
      cells[index] ? [{ ...cells[index], action, weight }] : [];
    const column = uses.flatMap(cellAt);
    const place: Place = {
      key: (position > 0 && model.action.command?.inner?.key) || model.action.key,
      option,
      position: option ? position : position++,
      values: column.map(({ value }) => value),
      isBranch: share(column, ({ value, action }) => value === action.entry.branch) >= 0.5,
      check: (model.action.command?.inner ?? model.action.command)?.classification.check,
    };
    // The uses of one form may agree by chance, where those of the step's other forms show that the value varies.
    const isSole = model.cells.filter(({ stem }) => stem === option).length === 1;
    const others = option && isSole ? rest.flatMap((use) => valueAfter(use, option)) : [];
    template.pieces.push(...piecesOf([...column, ...others], place, model.action));
  });
  return template;
}

function valueAfter({ cells, action, weight }: Use, option: string): Column {
  const at = cells.findIndex(({ stem }) => stem === option);
  const cell = at < 0 ? undefined : cells[option.endsWith("=") ? at : at + 1];
  return cell?.raw ? [{ ...cell, action, weight }] : [];
}

export function blanksOf({ pieces }: Template): Blank[] {
  return pieces.filter((piece) => typeof piece !== "string");
}

export function textOf({ pieces }: Template): string {
  return pieces.map((piece) => (typeof piece === "string" ? piece : `<${piece.name}>`)).join("");
}
