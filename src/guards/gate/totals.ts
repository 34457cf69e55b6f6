// Numbers that an output does not print but plainly implies, such as a column's sum or a listing's length.
import { addTo, sum } from "../../../vault-schema/tally.ts";
import { type Figure, numbersIn } from "./figures.ts";
import type { Source } from "./sources.ts";

interface Total {
  /** What it would be printed with. */
  words: string;
  /** Whether this is the kind of figure that it can give. */
  suits: (figure: Figure) => boolean;
  valuesIn: (source: Source) => number[];
}

/** A summary stands at the end of an output. */
const SUMMARY = 2000;
/** Columns are added up by eye only in an output that is fresh and short. */
const ADDED_UP = { age: 25, length: 1500, rows: 30 };
const NOT_PASSED = /(?<!\d)(\d+) (?:x?fail|skip|ignored|pending|excluded|todo)/g;
/** As ExUnit and RSpec print them. */
const LISTED = /(?<!\d)(\d+) (?:doctests?|propert(?:y|ies)|tests?|examples?),(?=.{0,80}\d failures?)/g;
const PASSED = /(?<![\w.]|(?:Files|Suites:) {1,9})(\d+) (?:tests? )?pass(?:ed|ing)?\b/g;

function counted(pattern: RegExp, text: string): number {
  return sum([...text.matchAll(pattern)].map(([, count]) => Number(count)));
}

/** The tests that passed in an output, over all its packages. */
export function passedIn(output: string): number {
  if (output.includes(" pass")) return counted(PASSED, output);
  const listed = output.includes(" failure") ? counted(LISTED, output) : 0;
  return listed && listed - counted(NOT_PASSED, output);
}

function testsIn({ text }: Source): number[] {
  const passed = passedIn(text);
  return passed > 0 ? [passed + counted(NOT_PASSED, text)] : [];
}

/** A numbered listing tells how long its file is. Some number the empty line at its end too. */
function lengthsIn({ text }: Source): number[] {
  const note = text.indexOf("<system-reminder>");
  const end = (note < 0 ? text : text.slice(0, note)).slice(-600);
  const lastLine = end.slice(end.trimEnd().lastIndexOf("\n") + 1);
  const [, last, content] = /^ *(\d+)(?:[→\t]|[:|] )(.*)/.exec(lastLine) ?? [];
  return last === undefined ? [] : [Number(last), ...(content ? [] : [Number(last) - 1])];
}

function netChangeIn({ text }: Source): number[] {
  const [, added, removed] = / changed, (\d+) insertions?\(\+\), (\d+) deletion/.exec(text.slice(-SUMMARY)) ?? [];
  return added === undefined ? [] : [Math.abs(Number(added) - Number(removed))];
}

/** The total of each column of numbers in the rows of a table or a list. */
export function columnTotals(rows: string[]): number[] {
  if (rows.length > ADDED_UP.rows) return [];
  const columns = new Map<string, number[]>();
  for (const row of rows) {
    for (const [cell, text] of row.split("|").entries()) {
      for (const [place, value] of numbersIn(text).entries()) addTo(columns, `${cell} ${place}`, value);
    }
  }
  return [...columns.values()].filter(({ length }) => length > 1).map(sum);
}

function columnsIn({ seen, text, age }: Source): number[] {
  const isAddedUp = age <= ADDED_UP.age && text.length <= ADDED_UP.length && seen.call?.tool.kind !== "other";
  return isAddedUp ? columnTotals(text.split("\n")) : [];
}

export const TOTALS: Total[] = [
  { words: "lines", suits: ({ unit }) => /^(?:lines?|loc)$/.test(unit), valuesIn: lengthsIn },
  { words: "lines net", suits: ({ unit }) => /^(?:lines?|loc|net|fewer|more|)$/.test(unit), valuesIn: netChangeIn },
  {
    words: "tests",
    // Those that failed are among "410 of 412", and not among "412 pass".
    suits: ({ isAboutTests, isTestResult, before }) => isAboutTests && (!isTestResult || /(?:\/|\bof) ?$/.test(before)),
    valuesIn: testsIn,
  },
  { words: "", suits: ({ isTestResult }) => !isTestResult, valuesIn: columnsIn },
];
