// A run's command as cells: each word, or each option with its value, split into what stays and what may vary.
import { addTo, bestBy, countSessions, groupBy } from "../../../vault-schema/tally.ts";
import type { Command, Word } from "../../steps/command.ts";
import { isOutsideProject, isTemporary, looksLikePath } from "../../steps/files.ts";
import { actsOnRepository } from "../../steps/key.ts";
import type { Action } from "../timeline.ts";

export interface Cell {
  role: Word["role"];
  /** What stays: `--env`, `NAME=` or a word of the command's name. Empty for an operand. */
  stem: string;
  /** What may vary, as typed. Empty for a word that is all stem. */
  raw: string;
  value: string;
  /** The option was typed as `--env=staging`, which is the same option as `--env staging`. */
  isJoined?: boolean;
  /** It stands for several words, such as a list of files. */
  many?: true;
  /** It is mostly a switch, but here the next word may be its value, as in `-q 80`. So it is never left out. */
  mayTakeNext?: true;
  /** The assignment that an option is given, as in `-e DEBUG=1`. The two are kept or left out together. */
  assigns?: Cell;
}

export interface Cells {
  all: Cell[];
  /** The words before the program, and its folder: `uv run`, `.venv/bin/`. */
  launcher: string;
  /** The variables and the program's options. A runner's options are part of the launcher. */
  settings: Cell[];
  operands: Cell[];
}

/** Options that take no value in nearly any program that has them. */
const SWITCH =
  /^(?:--|-[uvqxyAa]|-vv|--(?:no-.*|force.*|yes|quiet|verbose|delete|all|set-upstream|dry-run|watch|install|rm|offline|locked|release|exit-status|log.*|squash|tags))$/;
const SWITCH_OF_CHECK = /^--(?:fix|check|write)$/;
/** Its path is not the first of a list of files. */
export const NAMES_ONE_FILE = /^(?:-[ocfC]|--(?:out|config|report)[\w-]*)=?$/;

export function isEverything(value: string): boolean {
  return /^(?:\.|\.\/|\.\/\.\.\.|\/\/\.\.\.|all)$/.test(value);
}

/** Where the program that does the work stands among a command's words, after variables and runners. */
export function programAt({ words, classification, inner }: Command): number {
  const { argv } = inner?.classification ?? classification;
  return Math.max(words.findLastIndex(({ role }) => role !== "fixed") + 1 - argv.length, 0);
}

/** What stands before a cell's value. */
export function leadOf({ stem, raw, isJoined }: Cell): string {
  if (isJoined) return `${stem}=`;
  return stem && raw && !stem.endsWith("=") ? `${stem} ` : stem;
}

/** An option or a variable with its value. */
export function wholeOf(cell: Cell): string {
  return leadOf(cell) + cell.value;
}

function cellOf({ raw, value, role }: Word): Cell {
  if (role === "operand") return { role, stem: "", raw, value };
  const lead = role === "flag" || role === "variable" ? /^[^=]+=(?=.)/.exec(raw)?.[0] : undefined;
  if (lead) {
    const isJoined = role === "flag";
    const stem = isJoined ? lead.slice(0, -1) : lead;
    return { role, stem, isJoined, raw: raw.slice(lead.length), value: value.slice(lead.length) };
  }
  const kept =
    role === "fixed"
      ? raw.replace(/\S+/g, (word) => (isTemporary(word) && !word.includes('{"') ? "<temp-file>" : word))
      : raw;
  return { role, stem: kept, raw: "", value: "" };
}

/** An option that some run had with nothing after it takes no value. */
function switchesAmong(runs: Action[]): Set<string> {
  const alone = new Set<string>();
  for (const { words } of new Set(runs.flatMap(({ command }) => command ?? [])))
    for (const [at, { role, raw }] of words.entries())
      if (role === "flag" && !/^(?:operand|variable)$/.test(words[at + 1]?.role ?? "")) alone.add(raw);
  return alone;
}

function read(command: Command, switches: Set<string>): Cells {
  const { words, key, classification } = command;
  const start = programAt(command);
  const isSwitch = (option: string): boolean =>
    switches.has(option) ||
    (SWITCH.test(option) && !(option === "-q" && /^(?:gh|glab) /.test(key))) ||
    (classification.check !== undefined && SWITCH_OF_CHECK.test(option)) ||
    (classification.check === "format" && /^-[wli]$/.test(option));
  const continuesList = (last: Cell, { value }: Word): boolean =>
    /^git (?:add|rm|restore)$/.test(key) ||
    (classification.check !== undefined &&
      looksLikePath(value) &&
      looksLikePath(last.value.split(" ", 1)[0] ?? "") &&
      !NAMES_ONE_FILE.test(last.stem));
  const [all, own]: [Cell[], Cell[]] = [[], []];
  for (const [at, word] of words.entries()) {
    const last = word.role === "operand" ? all.at(-1) : undefined;
    if (last?.role === "flag" && last.raw === "" && !isSwitch(last.stem))
      Object.assign(last, { raw: word.raw, value: word.value });
    else if (last?.raw && last.role !== "variable" && continuesList(last, word))
      Object.assign(last, { raw: `${last.raw} ${word.raw}`, value: `${last.value} ${word.value}`, many: true });
    else {
      const cell = cellOf(word);
      const isTarget = classification.check !== undefined && looksLikePath(word.value);
      if (last?.role === "flag" && last.raw === "" && /^-\w$/.test(last.stem) && !switches.has(last.stem) && !isTarget)
        last.mayTakeNext = true;
      const before = all.at(-1);
      if (word.role === "variable" && before?.role === "flag" && before.raw === "" && !isSwitch(before.stem))
        before.assigns = cell;
      all.push(cell);
      if (at > start || word.role === "variable") own.push(cell);
    }
  }
  const before = words.slice(0, start).filter(({ role }) => role !== "variable" && role !== "fixed");
  const program = words[start]?.raw ?? "";
  const folder = classification.script === program ? "" : program.replace(/[^/]*$/, "");
  return {
    all,
    launcher: [...before.map(({ raw }) => raw), folder].join(" ").trim(),
    settings: own.filter(({ role }) => role === "flag" || role === "variable"),
    operands: own.filter(({ role }) => role === "operand"),
  };
}

const NO_CELLS: Cells = { all: [], launcher: "", settings: [], operands: [] };
const known = new WeakMap<Action[], { switches: Set<string>; cells: Map<Command, Cells> }>();

export function cellsOf({ command, peers }: Action): Cells {
  if (!command) return NO_CELLS;
  const step = known.get(peers) ?? { switches: switchesAmong(peers), cells: new Map() };
  const cells = step.cells.get(command) ?? read(command, step.switches);
  known.set(peers, step);
  step.cells.set(command, cells);
  return cells;
}

/** The runs that have each option or variable, under the names that `namesOf` gives it. */
export function bySetting(
  runs: Action[],
  namesOf: (cell: Cell, run: Action) => string | string[],
): Map<string, Action[]> {
  const found = new Map<string, Action[]>();
  for (const run of runs)
    for (const name of new Set(cellsOf(run).settings.flatMap((cell) => namesOf(cell, run)))) addTo(found, name, run);
  return found;
}

/** Of the runs that are alike, those that most sessions have, and then the most. */
export function usualRuns(runs: Action[], traitOf: (run: Action) => string | undefined): Action[] {
  return bestBy(groupBy(runs, traitOf).values(), (same) => countSessions(same) + same.length / (runs.length + 1)) ?? [];
}

/** The runs that were started in the usual way. One machine's path to a program serves only where there is no other. */
export function usuallyStarted(runs: Action[]): Action[] {
  const portable = runs.filter((run) => !isOutsideProject(cellsOf(run).launcher.replace(/^"/, "")));
  return usualRuns(countSessions(portable) >= 2 ? portable : runs, startOf);
}

/** How a run's program was called. */
export function startOf(run: Action): string {
  return `${cellsOf(run).launcher} ${run.command?.classification.program}`;
}

/** Empty for the root, and for a command that finds its repository from any folder in it. */
export function folderOf({ step: { folder = "" }, key }: Action): string {
  return isTemporary(`${folder}/`) || actsOnRepository(key) ? "" : folder;
}
