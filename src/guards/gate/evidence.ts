// Whether a text gives a figure. A long session holds nearly every number of three digits somewhere, so one that
// numbers a line, is part of a name or measures another kind of thing does not count.
import { sum } from "../../../vault-schema/tally.ts";
import { keywordsOf } from "../../text/keywords.ts";
import { type Figure, numberOf } from "./figures.ts";

/** Three characters or more, and not within a word, a version or a time. */
const NUMBER = /(?<![\w.#](?<!\\[nt]))(?=[\d,._]{3})\d(?:\d|[,_](?=\d{3}(?!\d)))*(?:\.\d+)?(?![\d→]|[.:]\d)/y;
const NAMES_BEFORE = /(?:\.[a-z]{1,5}[:(-]|[a-z\d]-|[a-z]\/|\b(?:line|pr view|issue view) ~?|@@ [-+][\d, +]*|\d:)$/i;
const NAMES_AFTER = /^(?:[a-f]+\d|[a-f]{3}|p\b|-\d\d-|[-_][\da-f]{4}-)/i;
const ENDS_LINE_NUMBER = /^(?:\t|:|-(?!\d))/;
const SPEAKS_OF_TESTS = /test|pass|spec|example|total|check|case|\bok\b|\bran\b|[✓✔]/i;
const SPEAKS_OF_TIME =
  /\d ?(?:[mnµμu]?s|secs?)\b|time|second|duration|elapsed|latency|delay|interval|wait|sleep|ms\b|\breal\b/i;
const REACH = 80;

const [KB, MB, GB] = [2 ** 10, 2 ** 20, 2 ** 30];
/** By a figure's unit: what it measures, and what a tool's number may have been divided by. */
const UNITS: [unit: RegExp, kind: "share" | "time" | "size" | "count", scales: number[]][] = [
  [/^%$|^percent/, "share", [1, 0.01]],
  [/^ms$|^millis/, "time", [1, 1e-3, 1e3, 1e6]],
  [/^[µμun]s$/, "time", [1, 1e3]],
  [/^s$|^sec(?:s|onds?)?$/, "time", [1, 1e3]],
  [/^b$|^bytes?$/, "size", [1]],
  [/^ki?b$/, "size", [1, 1e3, KB]],
  [/^mi?b$/, "size", [1, 1e6, MB, KB]],
  [/^gi?b$/, "size", [1, 1e9, GB, KB]],
  [/^k$/, "count", [1, 1e3]],
  [/^m$|^million/, "count", [1, 1e6]],
];
/** How far off a figure in round hundreds may be. */
const ROUNDED_SHARE = 0.02;

export interface Source {
  text: string;
  /** The person's own words, in which any number counts. */
  isTyped?: boolean;
  /**
   * For a text from long ago, what its call asked for. Chance matches pile up with the length of a session, so such a
   * number counts only if that, or its own line, shares a word with the figure's sentence.
   */
  subject?: (() => string) | undefined;
}

function unitRow(unit: string): (typeof UNITS)[number] | undefined {
  return UNITS.find(([pattern]) => pattern.test(unit));
}

/** The numbers that round to the figure. A count is exact. */
function rangesOf({ value, decimals, unit, isAboutTests }: Figure): { low: number; high: number }[] {
  const scales = unitRow(unit)?.[2];
  const isCount = !scales && decimals === 0 && (unit.endsWith("s") || isAboutTests);
  const isRounded = !isAboutTests && value >= 1000 && value % 100 === 0;
  const slack = isRounded ? value * ROUNDED_SHARE : isCount ? 0 : 0.501 * 10 ** -decimals;
  return (scales ?? [1]).map((scale) => ({ low: (value - slack) * scale, high: (value + slack) * scale }));
}

function measuresTheSame({ unit, isAboutTests }: Figure, text: string, before: string, after: string): boolean {
  const wanted = unitRow(unit)?.[1];
  const found = unitRow(/^ ?(%|[a-zµμ]+)/i.exec(after)?.[1]?.toLowerCase() ?? "")?.[1];
  if (found && found !== "count") return found === wanted || (!wanted && !unit.endsWith("s") && !isAboutTests);
  if (wanted === "time") return SPEAKS_OF_TIME.test(text);
  // A command that counts may print nothing but the number.
  return !isAboutTests || SPEAKS_OF_TESTS.test(before + after) || (before + after).trim() === "";
}

function sharesWord({ context }: Figure, text: string): boolean {
  const lower = text.toLowerCase();
  return [...keywordsOf(context.replace(/[^a-z]+/gi, " "))].some((word) => word.length > 2 && lower.includes(word));
}

function gives(figure: Figure, { text, isTyped, subject }: Source, start: number, end: number): boolean {
  if (isTyped) return true;
  const reached = text.slice(Math.max(0, start - REACH), start);
  const before = reached.slice(reached.lastIndexOf("\n") + 1);
  const after = text.slice(end, end + REACH).split("\n", 1)[0] ?? "";
  if (before.trim() === "" && ENDS_LINE_NUMBER.test(after)) return false;
  const isCountOfFile = after === "" && /^\S+:$/.test(before);
  if ((NAMES_BEFORE.test(before) && !isCountOfFile) || NAMES_AFTER.test(after)) return false;
  if (subject && !sharesWord(figure, `${before} ${after} ${subject()}`)) return false;
  return measuresTheSame(figure, text, before, after);
}

/** A numbered listing tells how long its file is. Some number the empty line at its end too. */
function lengthsIn(text: string): number[] {
  const note = text.indexOf("<system-reminder>");
  const end = (note < 0 ? text : text.slice(0, note)).slice(-600);
  const lastLine = end.slice(end.trimEnd().lastIndexOf("\n") + 1);
  const [, last, content] = /^ *(\d+)(?:[→\t]|[:|] )(.*)/.exec(lastLine) ?? [];
  return last === undefined ? [] : [Number(last), ...(content ? [] : [Number(last) - 1])];
}

/** The two leading digits of every number in the ranges. A search for these passes over nearly all of a text. */
function leadsOf(ranges: { low: number; high: number }[]): RegExp {
  const leadOf = (value: number): number => Number(value.toExponential(9).slice(0, 3).replace(".", ""));
  const leads = new Set<string>();
  for (const { low, high } of ranges) {
    const [from, count] = [leadOf(low), (leadOf(high) - leadOf(low) + 90) % 90];
    for (let step = 0; step <= count; step++) {
      const [first, second] = String(10 + ((from - 10 + step) % 90));
      // 0.2 is 20.0%.
      leads.add(second === "0" ? `${first}(?![1-9])` : `${first}[.,_]?${second}`);
    }
  }
  return new RegExp([...leads].join("|"), "g");
}

/** The numbers that begin with one of these leads, after any `0.0`. */
function* numbersAt(leads: RegExp, text: string): Generator<RegExpExecArray> {
  for (let lead = leads.exec(text); lead; lead = leads.exec(text)) {
    leads.lastIndex = lead.index + 1;
    let start = lead.index;
    while (lead.index - start < 6 && (text[start - 1] === "0" || (text[start - 1] === "." && text[start - 2] === "0")))
      start--;
    NUMBER.lastIndex = start;
    const number = NUMBER.exec(text);
    if (number) yield number;
  }
}

/** A function that tells which of these figures a text gives. */
export function finderOf(figures: Figure[]): (source: Source) => Set<Figure> {
  const ranges = figures.flatMap((figure) => rangesOf(figure).map((range) => ({ figure, ...range })));
  const leads = leadsOf(ranges);
  const ofLines = figures.filter(({ unit }) => /^(?:lines?|loc)$/.test(unit));
  return (source) => {
    const { text } = source;
    const found = new Set<Figure>();
    for (const { 0: digits, index } of numbersAt(leads, text)) {
      const value = Number(digits) || numberOf(digits);
      for (const { figure, low, high } of ranges) {
        if (low > value || value > high || found.has(figure)) continue;
        if (gives(figure, source, index, index + digits.length)) found.add(figure);
      }
    }
    const lengths = ofLines.length > 0 ? lengthsIn(text) : [];
    for (const figure of ofLines) if (lengths.includes(figure.value)) found.add(figure);
    return found;
  };
}

/** The tests that passed in an output, over all its packages. */
export function passedIn(output: string): number {
  if (!output.includes(" pass")) return 0;
  const counts = output.matchAll(/(?<![\w.]|(?:Files|Suites:) {1,9})(\d+) (?:tests? )?pass(?:ed|ing)?\b/g);
  return sum([...counts].map(([, count]) => Number(count)));
}
