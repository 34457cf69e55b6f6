// A figure that the message works out before the reader's eyes needs no other source.
import { sum, unique } from "../../../vault-schema/tally.ts";
import { type Figure, numberOf, proseOf, WRITTEN_NUMBER } from "./figures.ts";

/** With more, some pair gives nearly any number. */
const MAX_OPERANDS = 8;
const MAX_FACTORS = 3;

function numbersIn(text: string): number[] {
  return [...text.matchAll(WRITTEN_NUMBER)].map(([digits]) => numberOf(digits));
}

function resultsOf(operands: number[], unit: string): number[] {
  const totals = operands.flatMap((_, from) =>
    operands.slice(from + 1).map((_, more) => sum(operands.slice(from, from + more + 2))),
  );
  const pairs = operands.flatMap((a, index) => operands.toSpliced(index, 1).map((b) => [a, b] as const));
  if (unit === "%") return pairs.flatMap(([a, b]) => [(100 * a) / b, (100 * Math.abs(a - b)) / b, a - b]);
  if (unit === "x" || unit === "×") return pairs.map(([a, b]) => a / b);
  const products = operands.length <= MAX_FACTORS ? pairs.map(([a, b]) => a * b) : [];
  return [...totals, ...pairs.flatMap(([a, b]) => [a + b, a - b]), ...products];
}

/** The first numbers of the cells above, if the figure stands in a table. */
function columnAbove(earlier: string[], lineStart: string): number[] {
  if (!lineStart.trimStart().startsWith("|")) return [];
  const rows = earlier.slice(earlier.findLastIndex((line) => !/^\s*\|(?![\s:|-]*$)/.test(line)) + 1);
  const column = lineStart.split("|").length - 1;
  return rows.flatMap((row) => numbersIn(row.split("|")[column] ?? "")[0] ?? []);
}

/**
 * From the other numbers of its line, from the message's other figures, or as a column's total. None of the `doubted`
 * counts as an operand.
 */
export function isWorkedOut(figure: Figure, message: string, figures: Figure[], doubted: Set<number>): boolean {
  const prose = proseOf(message);
  const earlier = prose.slice(0, figure.start).split("\n");
  const lineStart = earlier.pop() ?? "";
  const line = numbersIn(`${lineStart} ${prose.slice(figure.end).split("\n", 1)[0]}`);
  const column = columnAbove(earlier, lineStart);
  const results = [line, unique(figures.map(({ value }) => value))]
    .map((numbers) => numbers.filter((value) => !doubted.has(value)))
    .flatMap((operands) => (operands.length <= MAX_OPERANDS ? resultsOf(operands, figure.unit) : []));
  if (column.length > 1 && !column.some((value) => doubted.has(value))) results.push(sum(column));
  return results.some((result) => Math.abs(result - figure.value) <= 10 ** -figure.decimals / 2);
}
