// Where a text gives a figure, or a number near it. A long session holds nearly every number of three digits somewhere,
// so one that numbers a line, is part of a name or measures another kind of thing does not count.
import { type Figure, numberOf } from "./figures.ts";
import { type Span, stepOf } from "./precision.ts";
import { isTyped, type Source } from "./sources.ts";
import { TOTALS } from "./totals.ts";
import { converts, unitNamed, wordAtStart } from "./units.ts";

export interface Mention {
  figure: Figure;
  source: Source;
  /** In the figure's unit. */
  value: number;
  /** The rest of its line, as far as it may be about the number. */
  before: string;
  after: string;
  /** Of its digits in the text. A total has none. */
  start?: number;
}

/** Three characters or more, and not within a word, a version or a time. */
const NUMBER = /(?<![\w.#](?<!\\[nt]))(?=[\d,._]{3})\d(?:\d|[,_](?=\d{3}(?!\d)))*(?:\.\d+)?(?![\d→]|[.:]\d)/y;
const NAMES_BEFORE = /(?:\.[a-z]{1,5}[:(-]|[a-z\d]-|[a-z]\/|\b(?:line|pr view|issue view) ~?|@@ [-+][\d, +]*|\d:)$/i;
const NAMES_AFTER = /^(?:[a-f]+\d|[a-f]{3}|p\b|-\d\d-|[-_][\da-f]{4}-)/i;
const ENDS_LINE_NUMBER = /^(?:\t|:|-(?!\d)|-\d+\. )/;
const SPEAKS_OF_TESTS = /test|pass|spec|example|total|check|case|\bok\b|\bran\b|[✓✔]/i;
const SPEAKS_OF_TIME =
  /\d ?(?:[mnµμu]?s|secs?)\b|time|second|duration|elapsed|latency|delay|interval|wait|sleep|ms\b|\breal\b/i;
const REACH = 80;
/** A path is read to its end, where the file's name is. */
const REST_OF_LINE = new RegExp(String.raw`^.{0,${REACH}}[\w./-]*`);

function isCount({ decimals, unit, isAboutTests }: Figure): boolean {
  return decimals === 0 && !unitNamed(unit) && (unit.endsWith("s") || isAboutTests);
}

function namesSomething(before: string, after: string): boolean {
  if (before.trim() === "" && ENDS_LINE_NUMBER.test(after)) return true;
  const isCountOfFile = after === "" && /^\S+:$/.test(before);
  return (NAMES_BEFORE.test(before.slice(-30)) && !isCountOfFile) || NAMES_AFTER.test(after);
}

function measuresTheSame({ figure, before, after }: Mention, scale: number, speaksOfTime: () => boolean): boolean {
  const [wanted, found] = [unitNamed(figure.unit), unitNamed(wordAtStart(after))];
  if (found && found.kind !== "count") return wanted ? converts(found, wanted, scale) : !isCount(figure);
  if (wanted?.kind === "time") return speaksOfTime();
  // A command that counts may print nothing but the number.
  return !figure.isAboutTests || SPEAKS_OF_TESTS.test(before + after) || (before + after).trim() === "";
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

/** A function that finds in a text the numbers that lie within each figure's span. */
export function finderOf(figures: Figure[], span: (figure: Figure) => Span): (source: Source) => Generator<Mention> {
  const ranges = figures.flatMap((figure) => {
    const [low, high] = span(figure);
    const isWhole = isCount(figure) && stepOf(figure) === 1;
    const scales = unitNamed(figure.unit)?.scales ?? [1];
    return scales.map((scale) => ({ figure, scale, isWhole, low: low * scale, high: high * scale }));
  });
  const leads = leadsOf(ranges);
  const totals = TOTALS.filter(({ suits }) => figures.some(suits));
  const holding = (value: number): typeof ranges =>
    ranges.filter(({ low, high, isWhole }) => low <= value && value <= high && (!isWhole || Number.isInteger(value)));
  return function* (source) {
    const { text } = source;
    let isTimed: boolean | undefined;
    const speaksOfTime = (): boolean => (isTimed ??= SPEAKS_OF_TIME.test(text));
    for (const { 0: digits, index: start } of numbersAt(leads, text)) {
      const [value, end] = [Number(digits) || numberOf(digits), start + digits.length];
      const held = holding(value);
      if (held.length === 0) continue;
      const reached = text.slice(Math.max(0, start - REACH), start);
      const before = reached.slice(reached.lastIndexOf("\n") + 1);
      const after = REST_OF_LINE.exec(text.slice(end, end + 3 * REACH))?.[0] ?? "";
      if (source.seen.kind !== "prompt" && namesSomething(before, after)) continue;
      for (const { figure, scale } of held) {
        const mention = { figure, source, value: value / scale, before, after, start };
        if (isTyped(source) || measuresTheSame(mention, scale, speaksOfTime)) yield mention;
      }
    }
    for (const { words, suits, valuesIn } of source.seen.kind === "output" ? totals : []) {
      for (const value of valuesIn(source)) {
        for (const { figure, scale } of holding(value))
          if (scale === 1 && suits(figure)) yield { figure, source, value, before: "", after: ` ${words}` };
      }
    }
  };
}
