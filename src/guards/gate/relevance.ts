// How likely a number in the session is to be the one that a figure reports. A score is a logarithm of odds.
import { sum } from "../../../vault-schema/tally.ts";
import { keywordsOf } from "../../text/keywords.ts";
import { textIn } from "../../text/text-in.ts";
import type { Mention } from "./evidence.ts";
import { type Figure, numbersIn } from "./figures.ts";
import { unitNamed, wordAtStart } from "./units.ts";

/** Fitted to tell real messages' figures from the numbers near them, and rounded. */
const WEIGHTS = {
  sameUnit: 2.5,
  wordsInLine: 1.5,
  wordsAround: 1.2,
  wordsInCall: 1.5,
  otherNumber: 1,
  shortText: 1,
  onlyNumber: 2,
  notPrinted: -1.5,
  age: -0.7,
};
/** A source that is this relevant needs no weighing. */
export const SURE = 6;
/** In outputs. Beyond these, one text is as old as another. */
const MAX_AGE = { present: 25, former: 3 };
const AROUND = 300;
const SHORT_TEXT = 300;
const WORDS_EACH_SIDE = 10;
const SYNONYMS = [
  /^(?:lines?|loc|insertions?|additions?|deletions?|added|removed|deleted)$/,
  /^(?:tests?|specs?|examples?|pass\w*)$/,
];

interface Topic {
  /** The nearer a word stands to the figure, the more it weighs. */
  words: [stem: string, weight: number][];
  numbers: number[];
}

const topics = new WeakMap<Figure, Topic>();

function wordsIn(text: string): string[] {
  const words = keywordsOf(text.replace(/([a-z])([A-Z])/g, "$1 $2").replace(/\P{L}+/gu, " "));
  return [...words].filter(({ length }) => length > 2);
}

function topicOf(figure: Figure): Topic {
  const { before, after, heading, value } = figure;
  const words = new Map(wordsIn(heading).map((word) => [word, 0.5]));
  for (const side of [wordsIn(before).reverse(), wordsIn(after)]) {
    for (const [place, word] of side.slice(0, WORDS_EACH_SIDE).entries())
      words.set(word, Math.max(words.get(word) ?? 0, 3 / (3 + place)));
  }
  const numbers = numbersIn(`${before} ${after}`).filter((other) => other >= 10 && other !== value);
  const topic = { words: [...words], numbers };
  topics.set(figure, topic);
  return topic;
}

function hasSameUnit({ figure, before, after }: Mention, asked: string): boolean {
  const unit = figure.isAboutTests ? "tests" : figure.unit;
  const [next, kind] = [wordAtStart(after), unitNamed(unit)?.kind];
  if (kind && kind === unitNamed(next)?.kind) return true;
  if (figure.before.endsWith("$") && before.endsWith("$")) return true;
  // As in `"rows": 412`.
  const key = /([a-z]+)\W{1,4}$/.exec(before.slice(-24).toLowerCase())?.[1];
  const synonyms = SYNONYMS.find((words) => words.test(unit));
  return [next, key, asked.includes("wc -l") && "lines"].some(
    (word) => word && (word.replace(/s$/, "") === unit.replace(/s$/, "") || synonyms?.test(word)),
  );
}

/** The person's words do not fade, and a figure of how things stood before is expected to be old. */
function ageOf({ figure, source }: Mention): number {
  return source.seen.kind === "prompt" ? 0 : Math.min(source.age, figure.isFormer ? MAX_AGE.former : MAX_AGE.present);
}

export function relevanceOf(mention: Mention): number {
  const { figure, source, before, after, start } = mention;
  const { seen, text } = source;
  const { words, numbers } = topics.get(figure) ?? topicOf(figure);
  const shared = (where: string): number =>
    Math.log2(1 + sum(words.map(([word, weight]) => (where.includes(word) ? weight : 0))));
  const asked = seen.kind === "output" ? textIn(seen.call?.input).slice(0, 500).toLowerCase() : "";
  const line = `${before} ${after}`.toLowerCase();
  const around = start === undefined ? asked : text.slice(Math.max(0, start - AROUND), start + AROUND).toLowerCase();
  return (
    WEIGHTS.sameUnit * Number(hasSameUnit(mention, asked)) +
    WEIGHTS.wordsInLine * shared(start === undefined ? line + asked : line) +
    WEIGHTS.wordsAround * shared(around) +
    WEIGHTS.wordsInCall * shared(asked) +
    WEIGHTS.otherNumber * Number(numbers.length > 0 && numbersIn(line).some((other) => numbers.includes(other))) +
    WEIGHTS.shortText * Number(text.length < SHORT_TEXT) +
    WEIGHTS.onlyNumber * Number(start !== undefined && text.length < SHORT_TEXT && line.trim() === "") +
    WEIGHTS.notPrinted * Number(start === undefined) +
    WEIGHTS.age * Math.log(1 + ageOf(mention))
  );
}
