// One command for many: what was constant stays, and what varied becomes a blank.
import { bestBy, groupBy, share, sum } from "../../../vault-schema/tally.ts";
import { asTyped, commandName } from "../../steps/command.ts";
import { looksLikePath } from "../../steps/files.ts";
import type { Action } from "../timeline.ts";
import { isSwitch, type Place } from "./blank-names.ts";
import { cellsOf, isEverything, type Sample, typicalSamples, weightOf } from "./shape.ts";
import { type Blank, type Column, type Piece, piecesOf } from "./values.ts";

export interface Template {
  /** The command without its arguments. */
  name?: string;
  pieces: Piece[];
  /** The share of the step's runs that had this form. */
  agreement: number;
  /** The names of its options and variables. */
  options: string[];
}

interface Use extends Sample {
  action: Action;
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
  const template: Template = { name, pieces: [], agreement: model ? weightOf(uses) / weightOf(all) : 1, options: [] };
  let position = 0;
  model?.cells.forEach((cell, index) => {
    template.pieces.push(index === 0 ? cell.stem : ` ${cell.stem}`);
    if (cell.role === "flag" || cell.role === "variable") template.options.push(cell.stem);
    if (cell.raw === "") return;
    const previous = model.cells[index - 1];
    const followsOption =
      previous?.role === "flag" &&
      previous.raw === "" &&
      !isSwitch(previous.stem, model.action.key) &&
      !standsAlone(previous.stem, all);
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
    place.values.push(...others.map(({ value }) => value));
    template.pieces.push(...piecesOf([...column, ...others], place, model.action));
  });
  return template;
}

/** An option that some run had with nothing after it takes no value. */
function standsAlone(option: string, uses: Use[]): boolean {
  return uses.some(({ cells }) => cells.some(({ stem }, at) => stem === option && cells[at + 1]?.role !== "operand"));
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
  return asTyped(pieces.map((piece) => (typeof piece === "string" ? piece : `<${piece.name}>`)).join(""));
}
