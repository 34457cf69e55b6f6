// One word of a command across its runs: it stays, or becomes a blank in whole or in part.
import { posix } from "node:path";
import { bestBy, countSessions, groupBy, sumBy, unique } from "../../../vault-schema/tally.ts";
import { isSource, isTemporary, looksLikePath } from "../../steps/files.ts";
import { FILE_TOOLS } from "../../steps/key.ts";
import { WRITES } from "../../steps/writes.ts";
import { MIN_RECURRENCE } from "../discover/candidate.ts";
import type { Action } from "../timeline.ts";
import { ENVIRONMENT_WORD, nameOfPlace, nameOfSegment, type Place, proseName, VERSION } from "./blank-names.ts";
import { type Cell, isEverything } from "./cells.ts";

export interface Blank {
  name: string;
  /** Written anew each time, so its values are worth neither showing nor comparing. */
  prose: boolean;
  /** What a check is to look at. Any of a change's files will do, so two checks need not have had the same. */
  isTarget?: boolean;
  values: Map<Action, string>;
}

export type Piece = string | Blank;

/** One cell of each use. */
export type Column = (Cell & { action: Action; weight: number })[];

const CONSTANT_SHARE = 0.7;
/** Of the sessions. */
const SETTING_SHARE = { needed: 0.4, option: 0.7 };
const ELIDED = /<(?:text|more)>/;
const PRESENTATION = /^(?:--(?:json|jq|limit|tail|format|timeout|since|tb|max-time|write-out)|-[Lj])=?$/;
export const AMOUNT = /^\d+(?:[kmg]i?b?|m?s|h)$/i;
/** With fewer sessions, an operand that most of them share may be chance. */
const SETTLED_OPERAND = 5;
const TRUNK = /^(?:main|master|trunk|dev|develop|staging)$/;
const IDENTIFIER = /^v?\d+\.\d+\.\d+|(?<![\w:])(?=[a-f]*\d)[\da-f]{7,}\b/;
const NUMBER = /(?<=[\s/:=])(\d+)(?![\w.])/g;
/** The number after such a word is how much to fetch. */
const AMOUNT_NAME = /^(?:first|last|limit|page)$/i;
/** The name in `f("name")`, or in `f("tests/test-name.R")`. */
const QUOTED_ARGUMENT = /(?<=[(=] ?["'](?:[\w./]+\/(?:test[-_])?)?)(?!test[-_])[\w-]+(?=(?:\.\w+)?["'])/;
const SEPARATOR = /([/:@=?&])/;

export function weightOf(uses: { weight: number }[]): number {
  return sumBy(uses, ({ weight }) => weight);
}

export function sessionsOf(column: Column): number {
  return countSessions(column.map(({ action }) => action));
}

/** `./conf`, `conf/` and `conf` are one value. */
function plainValue({ value }: Cell): string {
  return value.replace(/^\.\/(?=\w)|(?<=\w)\/$/g, "");
}

function usualValue(column: Column): Column {
  return bestBy(groupBy(column, plainValue).values(), sessionsOf) ?? [];
}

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

/** `repos/shop/pulls/12/comments` and `registry/app:4f2a` vary in one or two of their segments. */
function aroundSegments(column: Column): Piece[] | undefined {
  const segmentsOf = ({ raw }: Cell): string[] => raw.replace(/^["']|["']$/g, "").split(SEPARATOR);
  const alike = prevailing(column, ({ raw }) => raw.replace(/[^/:@=?&]/g, ""), 0.8);
  const model = alike?.[0];
  if (!alike || !model || /[\s${]/.test(model.raw) || isFleeting(model)) return undefined;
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
  // A registry or a server is what an agent could least guess.
  const hasHost = pieces.slice(0, -1).some((piece) => typeof piece === "string" && /\w\.\w/.test(piece));
  return blanks > 0 && (hasHost ? blanks <= 3 : blanks <= 2 && constants >= blanks)
    ? [quote, ...pieces, quote]
    : undefined;
}

/** An address or a query says which step this is, so a blank must not take its place. Its commonest wording stays. */
function aroundNumbers(column: Column, { key }: Place, { command }: Action): Piece[] | undefined {
  const names = command?.words.flatMap(({ role, value }) => (role === "name" ? value : [])) ?? [];
  const naming = key.replace(WRITES, "").split(/[ /:]/).slice(1);
  const wanted = naming.findLast((part) => !/^(?:N|ENV|)$/.test(part) && !names.includes(part));
  const own = column.filter(({ value }) => wanted && value.includes(wanted));
  const alike = prevailing(own, ({ raw }) => raw.replace(NUMBER, ""), 0) ?? [];
  const parts = alike.at(-1)?.raw.split(NUMBER);
  if (!parts || own.length < column.length / 2 || ELIDED.test(parts.join())) return undefined;
  return parts.map((part, index): Piece => {
    const read = ({ raw }: Cell): string => raw.split(NUMBER)[index] ?? "";
    const before = /([A-Za-z]+)\W*$/.exec(parts[index - 1] ?? "")?.[1] ?? "";
    if (index % 2 === 0 || AMOUNT_NAME.test(before)) return part;
    return blank(/^(?:id|number)$/.test(before) ? before : nameOfSegment(["0"], before, "/"), alike, read);
  });
}

/** A check of everything, or of a part that is no source file and that half of the sessions checked. */
function usualTarget(column: Column): Cell | undefined {
  const usual = usualValue(
    column.filter((cell) => looksLikePath(cell.value) && !isSource(cell.value) && !isFleeting(cell)),
  );
  const isUsual = sessionsOf(usual) >= Math.max(SETTLED_OPERAND, sessionsOf(column) / 2);
  return column.findLast(({ value }) => isEverything(value)) ?? (isUsual ? usual.at(-1) : undefined);
}

/** The value that a variable, a cure or a check's option mostly had. Several may work, and a blank would hide them all. */
function usualSetting(column: Column, { check, option, isNeeded }: Place): Cell | undefined {
  const isVariable = column[0]?.role === "variable";
  // A temporary folder that a variable names in session after session is a setting.
  const scratch = usualValue(column.filter(({ value }) => isVariable && isTemporary(value)));
  if (sessionsOf(scratch) >= MIN_RECURRENCE) return scratch.at(-1);
  const usual = usualValue(column.filter((cell) => !isFleeting(cell)));
  const isOption = check && option && !isVariable && /^\w+$/.test(usual[0]?.value ?? "");
  const least = isNeeded || (check && isVariable) ? SETTING_SHARE.needed : isOption ? SETTING_SHARE.option : Infinity;
  return sessionsOf(usual) >= Math.max(2, least * sessionsOf(column)) ? usual.at(-1) : undefined;
}

function isPresentation({ key, option = "", values }: Place): boolean {
  const isAmount = option !== "" && values.every((value) => AMOUNT.test(value));
  return isAmount || PRESENTATION.test(option) || (option === "-w" && key.startsWith("curl "));
}

/** Whether a value that most runs share will still be gone by the time that a skill is used. */
function willBeGone(value: string, sessions: number, place: Place): boolean {
  const name = nameOfPlace(place);
  // The file that was being worked on, or the branch, or the pull request.
  if (place.check && isSource(value.split(" ", 1)[0] ?? "")) return true;
  if (place.option === "--branch" && unique(place.values).length > 1) return true;
  if (place.isBranch) return !TRUNK.test(value);
  if (name === "branch" || name === "bookmark") return sessions < 4 && /^(?!origin\/|upstream\/).*[/-]/.test(value);
  if (/\/(?:pulls|issues|runs|jobs|merge_requests)\/\d+/.test(value)) return true;
  if (/^(?:\w+-number|run-id|commit|pod)$/.test(name)) return /\d/.test(value) && !value.startsWith("HEAD");
  // With one session to go by, an id cannot be told from a constant.
  if (sessions > 1 || isPresentation(place) || value === ".") return false;
  return name === "files" || name === "revision" || IDENTIFIER.test(value) || (!place.option && /^\d{2,}$/.test(value));
}

/** The quoted command of `ssh host "…"`, or R's `-e "f()"`. Its runs are one step, so any of them shows what to type. */
function isQuotedCommand({ command }: Action, column: Column): boolean {
  const { inner, classification } = command ?? {};
  const start = inner ? `${inner.classification.program} ` : `${classification?.script}(`;
  return column.every(({ value }) => value.includes(start));
}

/** A call that was given a name is told as it ran without one, or else with a blank for a test's name. */
function withoutOneArgument(typical: Cell, column: Column, { check }: Place): Piece[] {
  const plain = QUOTED_ARGUMENT.test(typical.raw) ? column.find(({ value }) => value.endsWith("()")) : typical;
  const blanked = plain || check !== "test" ? undefined : around(column, QUOTED_ARGUMENT, "test-name");
  return blanked ?? [(plain ?? typical).raw];
}

/** `../cart/.env` after `cp .env`, or a selector that ends in `+`: what varies stands before an ending that does not. */
function beforeEnding(column: Column, { key }: Place, name: string): Piece[] | undefined {
  const files = FILE_TOOLS.has(key.split(" ", 1)[0] ?? "")
    ? key.split(" ").map((word) => `/${posix.basename(word)}`)
    : [];
  const ending = [...files, "+"].find((end) => column.every(({ value }) => value.replace(/\/$/, "").endsWith(end)));
  if (ending === undefined) return undefined;
  return [
    blank(ending === "+" ? name : "path", column, ({ value }) => value.slice(0, value.lastIndexOf(ending))),
    ending,
  ];
}

function temporaryName(paths: string[]): string {
  return paths.every((path) => /\.\w+$/.test(path)) ? "temp-file" : "temp-path";
}

/** `exemplar` is the most typical run, whose value stands where any would do. */
export function piecesOf(column: Column, place: Place, exemplar: Action): Piece[] {
  const prose = proseName(place.key, place.option);
  const constant = prevailing(column, plainValue, CONSTANT_SHARE);
  const kept = constant?.at(-1);
  const byEnvironment = prose ? undefined : around(column, ENVIRONMENT_WORD, "environment");
  if (byEnvironment && unique(place.values).length > 1) return byEnvironment;
  const sessions = sessionsOf(constant ?? []);
  const isOneOff = prose ? sessions < 3 : willBeGone(kept?.value ?? "", sessions, place);
  const mayBeChance =
    !place.option && sessions < SETTLED_OPERAND && constant?.length !== column.length && !TRUNK.test(kept?.value ?? "");
  if (kept && !isFleeting(kept) && !isOneOff && !mayBeChance) return [kept.raw];
  const setting = prose ? undefined : usualSetting(column, place);
  if (setting) return [setting.raw];

  // How to print and how much is a matter of taste, so any value that worked will do. So will a check of everything.
  const [typical] = column.filter((cell) => cell.action === exemplar && !isFleeting(cell));
  if (typical && isQuotedCommand(exemplar, column)) return withoutOneArgument(typical, column, place);
  const standing = (isPresentation(place) && typical) || (place.check && usualTarget(column));
  if (standing) return [standing.raw];

  const versioned = around(column, VERSION, "version");
  if (versioned) return versioned;
  if (prose) return ['"', blank(prose, column, ({ value }) => value, true), '"'];
  const name = place.values.every(isTemporary) ? temporaryName(place.values) : nameOfPlace(place);
  const isList = name === "files" || (place.check !== undefined && name.endsWith("path"));
  const isWhole =
    isList ||
    /^(?:branch|head|bookmark|worktree|base|package)$/.test(name) ||
    (place.check && place.values.some((value) => value.includes("::")));
  const segmented =
    beforeEnding(column, place, name) ??
    (isWhole ? undefined : (aroundSegments(column) ?? aroundNumbers(column, place, exemplar)));
  if (segmented) return segmented;
  const spaced = column.some(({ many, value }) => !many && /[\s|*;]|<text>/.test(value)) && !isList;
  const whole = { ...blank(name, column, ({ value }) => value, name === "files" || spaced), isTarget: !!place.check };
  return spaced ? ['"', whole, '"'] : [whole];
}
