// One command for many runs: a run's own words, less the options that only some had, and with blanks for what varied.
import { bestBy, countSessions, groupBy, share, sum, unique } from "../../../vault-schema/tally.ts";
import { asTyped, commandName } from "../../steps/command.ts";
import { isSource, looksLikePath } from "../../steps/files.ts";
import { needsPowerShell } from "../../steps/index.ts";
import { wordsOf } from "../../steps/verbs.ts";
import { type Action, passed } from "../timeline.ts";
import { nameOfPlace, type Place } from "./blank-names.ts";
import {
  bySetting,
  type Cell,
  cellsOf,
  folderOf,
  isEverything,
  leadOf,
  usuallyStarted,
  usualRuns,
  wholeOf,
} from "./cells.ts";
import { type Blank, type Column, type Piece, piecesOf, sessionsOf, weightOf } from "./values.ts";

export interface Template {
  /** The run that it was made from. An edit or an MCP call has none. */
  model?: Action;
  /** The command without its arguments. */
  name?: string;
  pieces: Piece[];
  /** The share of the step's runs that had this form. */
  agreement: number;
  /** Its options and variables, each with its value unless that is a blank. */
  settings: Pick<Cell, "role" | "stem" | "value">[];
}

/** An option belongs to a form if it is in this share of the sessions, and, as one may have used it once, of the runs. */
const USUAL = { sessions: 0.55, runs: 0.35 };
/** A check of everything is told in place of a check of one file, unless it is so much rarer. */
const BREADTH = 0.4;

export const SAFEGUARD = /read[-_]?only(?!-query)|dry[-_]?run/i;
const PICKS_TESTS = /^test-(?:name|path-)|(?:focus|select)$/;
const TURNS_OFF = /^(?:--?(?:no-|D?skip|disable|ignore)|(?:NO|SKIP|DISABLE)_?)/;
const REPEATED_BLANK = /((?: -\S+)? <[\w-]+>)\1+/g;
const ONLY_PRINTS_OTHERWISE =
  /^(?:-[qv]+|--(?:quiet|verbose|silent|(?:no-)?(?:color|progress|header)|console|reporter|nologo|nocapture|tb))$/;

/** The options and variables of a run that may change what it does. Only of a check is it known that `-v` does not. */
export function settingNames(run: Action): string[] {
  const isCheck = run.command?.classification.check !== undefined;
  return cellsOf(run).settings.flatMap(({ stem }) =>
    stem === "--" || (isCheck && ONLY_PRINTS_OTHERWISE.test(stem)) ? [] : stem,
  );
}

/** It makes a check do less, and most of the project's runs of that check passed without it. */
function isShortcut(name: string, [one]: Action[]): boolean {
  if (!one?.command?.classification.check || !TURNS_OFF.test(name)) return false;
  return share(one.peers.filter(passed), (run) => settingNames(run).includes(name)) < 0.5;
}

/** The settings that keep the command from changing things. One stays if a third of the runs had it. */
function usualGuards(runs: Action[]): string[] {
  const having = bySetting(runs, (cell) => (SAFEGUARD.test(wholeOf(cell)) ? cell.stem : []));
  return [...having].flatMap(([name, own]) => (own.length / runs.length >= 1 / 3 ? name : []));
}

function usualSettings(runs: Action[]): string[] {
  const sessions = countSessions(runs);
  const having = [...bySetting(runs, ({ stem }, run) => (settingNames(run).includes(stem) ? stem : []))]
    .map(([name, own]) => ({ name, ofSessions: countSessions(own) / sessions, ofRuns: own.length / runs.length }))
    .sort((a, b) => b.ofSessions - a.ofSessions || b.ofRuns - a.ofRuns);
  const guards = usualGuards(runs);
  const usual = having.flatMap(({ name, ...of }) =>
    (of.ofSessions >= USUAL.sessions && of.ofRuns >= USUAL.runs && !isShortcut(name, runs)) || guards.includes(name)
      ? name
      : [],
  );
  // Where every run had one further option or another, as a mode, the command without any may do nothing.
  const further = runs.map((run) => unique(settingNames(run)).filter((name) => !usual.includes(name)));
  if (further.some((names) => names.length === 0)) return usual;
  const mode = having.find(
    ({ name, ofSessions }) => ofSessions * sessions > 1 && further.some((names) => String(names) === name),
  );
  return mode ? [...usual, mode.name] : usual;
}

interface Use {
  action: Action;
  cells: Cell[];
  weight: number;
}

function usesOf(runs: Action[], kept: string[]): Use[] {
  const bySession = groupBy(runs, ({ session }) => session);
  return runs.map((action, index) => {
    const { all, settings } = cellsOf(action);
    const isKept = (cell: Cell): boolean =>
      kept.includes((cell.assigns ?? cell).stem) || cell.mayTakeNext === true || !settings.includes(cell);
    const cells = all.filter(
      (cell) => (cell.stem === "--" && all.indexOf(cell) < all.findLastIndex(isKept)) || isKept(cell),
    );
    // Later runs count for more, since commands drift.
    const weight = (1 + index / runs.length / 2) / (bySession.get(action.session)?.length ?? 1);
    return { action, cells, weight };
  });
}

function shapeOf({ cells }: Use): string {
  return cells.map(({ stem, raw }) => (raw === "" ? stem : `${stem}_`)).join(" ");
}

function isWide({ action }: Use): boolean {
  return !action.command?.classification.check || cellsOf(action).operands.every(({ value }) => isEverything(value));
}

/** `git add -A` without its option does nothing. A check needs none. */
function isLeftBare({ action, cells }: Use): boolean {
  const isCut = cells.length < cellsOf(action).all.length;
  return isCut && !action.command?.classification.check && cells.every(({ role }) => role === "name");
}

/** The use whose words the others share most, and of equals the latest. */
function mostTypical(uses: Use[]): Use | undefined {
  const wordsOf = ({ cells }: Use): string[] =>
    cells.flatMap(({ value }, index) => value.split(",", 8).map((word) => `${index} ${word}`));
  const frequency = groupBy(uses.flatMap(wordsOf), String);
  return bestBy(
    uses.toReversed(),
    (use) => sum(wordsOf(use).map((word) => frequency.get(word)?.length ?? 0)) - use.action.step.text.length / 1000,
  );
}

/** The values in a cell's place, from the runs with as many of its kind. Where one session alone had so many, from any place. */
function columnOf(cell: Cell, model: Use, all: Use[]): Column {
  const namesakes = ({ cells, action, weight }: Use): Column =>
    cells.flatMap((other) => (other.stem === cell.stem && other.raw !== "" ? { ...other, action, weight } : []));
  const own = model.cells.filter(({ stem, raw }) => stem === cell.stem && raw !== "");
  const theirs = all.map(namesakes);
  const column = theirs.flatMap((cells) => (cells.length === own.length && cells[own.indexOf(cell)]) || []);
  if (sessionsOf(column) > 1) return column;
  const same = theirs.flat().filter(({ value }) => value === cell.value);
  const isListedFile = own.length > 1 && looksLikePath(cell.value) && !isSource(cell.value);
  return sessionsOf(same) > 1 || sessionsOf(theirs.flat()) === 1 || isListedFile ? same : theirs.flat();
}

/**
 * The runs are those of one step, oldest first. `models` are those that it may be made from, and `needed` the options and
 * variables that it must keep.
 */
export function templateOf(actions: Action[], models = actions, needed: string[] = []): Template {
  const runs = actions.filter(({ command }) => command);
  const kept = unique([...usualSettings(runs), ...needed]);
  const all = usesOf(runs, kept);
  const mayBeModel = new Set(usualRuns(usuallyStarted(models.filter(({ command }) => command)), folderOf));
  const shapes = [...groupBy(all, shapeOf).values()].filter((same) =>
    same.some(({ action }) => mayBeModel.has(action)),
  );
  const typicality = (same: Use[]): number =>
    kept.filter((name) => same[0]?.cells.some(({ stem }) => stem === name)).length +
    weightOf(same) / weightOf(all) +
    (same.length > 1 && same.some(isWide) ? BREADTH : 0) -
    (same.every(isLeftBare) ? 1 : 0);
  const alike = bestBy(shapes, typicality) ?? [];
  const model = mostTypical(alike.filter(({ action }) => mayBeModel.has(action)));
  if (!model?.action.command) return { pieces: [], agreement: 1, settings: [] };

  const { key, command } = model.action;
  const operands = model.cells.filter(({ role }) => role === "operand");
  const settings: Template["settings"] = [];
  const pieces = model.cells.flatMap((cell, index): Piece[] => {
    const column = cell.raw === "" ? [] : columnOf(cell, model, all);
    const position = Math.max(0, operands.indexOf(cell));
    const place: Place = {
      key: (position > 0 && command.inner?.key) || key,
      option: leadOf(cell).trimEnd() || undefined,
      position,
      values: column.map(({ value }) => value),
      isBranch: share(column, ({ value, action }) => value === action.entry.branch) >= 0.5,
      check: (command.inner ?? command).classification.check,
    };
    const isNeeded = needed.includes(cell.stem);
    // An agent knows how to pick tests. That it mostly did is no part of the form.
    const picksTests =
      /^(?:test|build)$/.test(place.check ?? "") && cell.role === "flag" && PICKS_TESTS.test(nameOfPlace(place));
    if (picksTests && cell.raw && !isNeeded) return [];
    const value = column.length > 0 ? piecesOf(column, { ...place, isNeeded }, model.action) : [];
    const blank = value.find((piece) => typeof piece !== "string");
    if (kept.includes(cell.stem) && cellsOf(model.action).settings.includes(cell))
      settings.push({ ...cell, value: blank ? "" : value.join("") });
    return [(index === 0 ? "" : " ") + leadOf(cell), ...value];
  });
  return {
    model: model.action,
    name: commandName(command),
    pieces,
    settings,
    agreement: weightOf(alike) / weightOf(all),
  };
}

export function blanksOf({ pieces }: Template): Blank[] {
  return pieces.filter((piece) => typeof piece !== "string");
}

/** A variable in lower case was set by a loop or an assignment, which is no step. */
function withBlanksForVariables(text: string): string {
  if (needsPowerShell(text)) return text;
  return text.replace(/'[^']*'|\\.|\$(?:\{([a-z]\w*)\}|([a-z]\w*))/g, (whole, braced?: string, bare?: string) => {
    const name = braced ?? bare;
    return name ? `<${wordsOf(name).join("-")}>` : whole;
  });
}

export function textOf({ pieces }: Template): string {
  const text = withBlanksForVariables(
    pieces.map((piece) => (typeof piece === "string" ? piece : `<${piece.name}>`)).join(""),
  );
  return asTyped(text.replace(/ --$/, "").replace(REPEATED_BLANK, "$1"));
}
