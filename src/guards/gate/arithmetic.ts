// A figure that follows from the message's other numbers needs no other source.
import { sum, unique } from "../../../vault-schema/tally.ts";
import { type Figure, numberOf, proseOf, WRITTEN_NUMBER } from "./figures.ts";
import { choicesFor, near } from "./precision.ts";
import { columnTotals } from "./totals.ts";
import { unitNamed, wordAtStart } from "./units.ts";

type Operand = Pick<Figure, "value" | "unit">;

/** With more, some pair gives nearly any number. */
const MAX_OPERANDS = 8;
const MAX_FACTORS = 3;
/** Where nothing says that a figure was worked out, the results may cover this share of the values near it. */
const CHANCE = 0.02;
const WORKED_OUT =
  /\b(?:totals?|net|sum|combined|overall|(?:al)?together|all|of|new|more|fewer|less|extra|remain\w*|left|rest|other|sav\w+|reduc\w+|drop\w*|cut|gain\w*|faster|slower|smaller|larger|by|diff\w*|delta|change)\b|[=Δ]/i;
const SIGN = /(?:^|\W)[-+−]\$?$/;
const WORD_REACH = 24;
const ROW = /^\s*(?:(?=\|)|[-*+] |\d+\. )/;

function operandsIn(text: string): Operand[] {
  return [...text.matchAll(WRITTEN_NUMBER)].map(({ 0: digits, index }) => ({
    value: numberOf(digits),
    unit: wordAtStart(text.slice(index + digits.length)),
  }));
}

function pairsOf(operands: Operand[]): (readonly [number, number])[] {
  return operands.flatMap((a, index) => operands.toSpliced(index, 1).map((b) => [a.value, b.value] as const));
}

/** Seconds are not added to rows. */
function sumsOf(operands: Operand[], unit: string): number[] {
  const terms = operands.filter((one) => one.unit === "" || unitNamed(one.unit)?.kind === unitNamed(unit)?.kind);
  const values = terms.map(({ value }) => value);
  const runs = values.flatMap((_, from) =>
    values.slice(from + 1).map((_, more) => sum(values.slice(from, from + more + 2))),
  );
  return [...runs, ...pairsOf(terms).flatMap(([a, b]) => [a + b, a - b])];
}

function resultsOf(operands: Operand[], unit: string): number[] {
  if (operands.length > MAX_OPERANDS) return [];
  const pairs = pairsOf(operands);
  if (unit === "x" || unit === "×") return pairs.map(([a, b]) => a / b);
  if (unit === "%") return pairs.flatMap(([a, b]) => [(100 * a) / b, (100 * Math.abs(a - b)) / b, a - b]);
  const products = operands.length <= MAX_FACTORS ? pairs.flatMap(([a, b]) => [a * b, a / b]) : [];
  return [...sumsOf(operands, unit || (operands[0]?.unit ?? "")), ...products];
}

/** Of each table and list in these lines. */
function totalsIn(lines: string[], doubted: Set<number>): number[] {
  return lines
    .map((line) => (ROW.test(line) ? line.replace(ROW, "") : ""))
    .join("\n")
    .replace(WRITTEN_NUMBER, (digits) => (doubted.has(numberOf(digits)) ? "0" : digits))
    .split(/\n{2,}/)
    .flatMap((block) => columnTotals(block.split("\n")));
}

function saysSo({ before, after, heading }: Figure): boolean {
  const label = /^\s*\|[^|]*/.exec(before)?.[0] ?? before.slice(-WORD_REACH);
  return SIGN.test(before) || WORKED_OUT.test(`${label} ${after.slice(0, WORD_REACH)} ${heading}`);
}

/**
 * From the other numbers of its line, from the message's other figures, or as a column's total. None of the `doubted`
 * counts as an operand.
 */
export function isWorkedOut(figure: Figure, message: string, figures: Figure[], doubted: Set<number>): boolean {
  const { start, end, value, decimals, unit } = figure;
  const prose = proseOf(message);
  const [earlier, later] = [prose.slice(0, start).split("\n"), prose.slice(end).split("\n")];
  const line = operandsIn(`${earlier.pop()} ${later.shift()}`);
  const others = [...new Map(figures.map((one) => [one.value, one])).values()];
  const [low, high] = near(figure);

  function gives(results: number[], isExpected: boolean): boolean {
    const close = unique(results.filter((result) => low <= result && result <= high));
    if (!isExpected && close.length > Math.max(1, CHANCE * choicesFor(figure))) return false;
    return close.some((result) => Math.abs(result - value) <= 10 ** -decimals / 2);
  }

  const from = (operands: Operand[]): number[] =>
    resultsOf(
      operands.filter((one) => !doubted.has(one.value)),
      unit,
    );
  const isSaid = saysSo(figure);
  return (
    gives(from(line), isSaid || /^[%x×]$/.test(unit)) ||
    gives(from(others), isSaid) ||
    gives([...totalsIn(earlier, doubted), ...totalsIn(later, doubted)], isSaid)
  );
}
