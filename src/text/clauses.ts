// A prompt's clauses, each with the signs that it tells an agent what to do.
import { unique } from "../../vault-schema/tally.ts";
import {
  BINDS,
  CLAUSE_BREAK,
  FOR_NOW,
  FORBIDS,
  FROM_NOW_ON,
  HINTS,
  INSISTS,
  LEAD_IN,
  NAMES_LANGUAGE,
  NO_ORDER,
  PREFERS,
  REPROACHES,
} from "./everyday.ts";
import { keywordsOf, sentencesOf } from "./keywords.ts";
import { type SpokenWord, spokenWords } from "./spoken-words.ts";
import { capitalize } from "./wording.ts";

export interface Clause {
  /** Its sentence, as it was typed. */
  quote: string;
  /** The same without its lead-in and its full stop. */
  sentence: string;
  /** The sentence, and those parts of it with this clause that could stand alone. */
  wordings: string[];
  /** Without function words. */
  words: SpokenWord[];
  /** What is wanted and what is not, however the sentence puts it. */
  choice: [wanted: string, unwanted: string] | undefined;
  isOrder: boolean;
  /** Its sentence is the whole prompt. */
  isAlone: boolean;
  /** Its sentence has no other. */
  isOnlyClause: boolean;
  isForGood: boolean;
  insists: boolean;
  prefers: boolean;
  reproaches: boolean;
  forbids: boolean;
}

/** A rule must fit a line of the handbook. */
const LONGEST_SENTENCE = 180;
/** A line of output or code: it is indented, begins with a sign or a label, or holds what no sentence does. */
const PASTED_LINE = /^(?:\s{2}|[^\p{L}\p{N}\s`"'“¿¡「*-]|\S*[\d_.]\S*: )|[{}=|\\]|\S {3}/u;
/** It was cut off, leads up to something, or is a label in capitals. */
const HEADING = /[…:]$|^\p{Lu}\p{Ll}+(?: \p{Lu}\p{Ll}+)+$/u;
const NAME = "[`'\"]?([\\w.+-]*\\w)[`'\"]?";
const USE_THIS = new RegExp(
  `\\b(?:use|using|run|prefer) ${NAME}(?: [\\w-]+){0,3}?,? (?:and |but )?(?:not|never|instead of|rather than|over) ${NAME}`,
  "i",
);
const NOT_THAT = new RegExp(
  `\\b(?:don'?t|do not|never|stop) (?:use|using|run|running) ${NAME}.{0,30}?\\b(?:use|run) ${NAME}`,
  "i",
);
const THIS_NOT_THAT = new RegExp(`^(?:it'?s |it is )?${NAME}, not ${NAME}$`, "i");
const FORGOTTEN =
  /^(?:you (?:forgot to|did(?:n'?t| not)(?= (?:update|add|run|bump|write|include)\b))|don'?t forget to) (.+?)(?: again)?$/i;

function choiceIn(sentence: string): Clause["choice"] {
  const [, wanted, unwanted] = USE_THIS.exec(sentence) ?? THIS_NOT_THAT.exec(sentence) ?? [];
  const [, rejected, chosen] = NOT_THAT.exec(sentence) ?? [];
  const pair = [wanted ?? chosen, unwanted ?? rejected].map((name) => name?.toLowerCase() ?? "");
  return pair.every((name) => keywordsOf(name).size > 0) ? [pair[0] ?? "", pair[1] ?? ""] : undefined;
}

export function contentOf(text: string): SpokenWord[] {
  return spokenWords(text).filter(({ kind }) => kind !== "function");
}

function beginsWithVerb(text: string): boolean {
  const [first] = spokenWords(/^\P{L}*\S*/u.exec(text)?.[0] ?? "");
  return first?.kind === "routine" || /^(?:always|never|don'?t|do|use|get|go)$/i.test(first?.text ?? "");
}

/** Further into a sentence, "from now on" may only tell what someone expects. */
function isForGood(quote: string, sentence: string): boolean {
  const at = quote.replace(LEAD_IN, "").search(FROM_NOW_ON);
  return at === 0 || (at > 0 && (beginsWithVerb(sentence) || INSISTS.test(sentence)) && !NO_ORDER.test(sentence));
}

/** "Please, you forgot to sign it again." becomes "always sign it". */
function pointOf(quote: string): string {
  const isPolite = /\b(?:can|could|would) (?:you|we)\b/i.test(quote);
  return quote
    .replace(FROM_NOW_ON, "")
    .replace(/^[\s,:、，]+|[\s,.!。！]+$/g, "")
    .replace(/\?$/, isPolite ? "" : "?")
    .replace(LEAD_IN, "")
    .replace(/,? please$/i, "")
    .replace(FORGOTTEN, "always $1")
    .replace(/^you forgot (.+?)(?: again)?$/i, "never forget $1");
}

function typedSentences(prompt: string): string[] {
  const lines = prompt.split("\n");
  const pasted = lines.findIndex((line) => PASTED_LINE.test(line.replace(/`[^`]*`/g, "code")));
  return lines
    .slice(0, pasted < 0 ? undefined : pasted)
    .flatMap(sentencesOf)
    .filter(Boolean);
}

export function clausesOf(prompt: string): Clause[] {
  const quotes = typedSentences(prompt);
  return quotes.flatMap((quote) => {
    if (quote.length > LONGEST_SENTENCE || HEADING.test(quote) || FOR_NOW.test(quote)) return [];
    const sentence = pointOf(quote);
    const choice = choiceIn(sentence);
    const whole = { quote, sentence, choice, isAlone: quotes.length === 1, isForGood: isForGood(quote, sentence) };
    // Clauses stand at the even places, and what parts them at the odd ones.
    const parts = choice ? [sentence] : sentence.split(CLAUSE_BREAK);
    const span = (from: number, to: number): string =>
      parts
        .slice(Math.max(0, from), to + 1)
        .join("")
        .replace(LEAD_IN, "")
        .replace(/ and$/, "");
    return parts.flatMap((part, at) => {
      if (at % 2 === 1) return [];
      const text = span(at, at);
      const isOrder =
        !/[?？]$/.test(sentence) &&
        (choice !== undefined || whole.isForGood || HINTS.test(text) || !NO_ORDER.test(text));
      const spans = unique([text, span(at - 2, at), span(at, at + 2)]).filter(beginsWithVerb);
      const signs = {
        insists: INSISTS.test(text),
        prefers: PREFERS.test(part) || NAMES_LANGUAGE.test(part),
        reproaches: REPROACHES.test(part),
        forbids: FORBIDS.test(text),
      };
      const isOnlyClause = parts.every((other, index) => index === at || contentOf(other).length === 0);
      return {
        ...whole,
        ...signs,
        isOrder,
        isOnlyClause,
        wordings: unique([sentence, ...spans]),
        words: contentOf(text),
      };
    });
  });
}

/** A name such as `x-tool` keeps its case, and a script without capitals gains no Latin full stop. */
export function asSentence(words: string): string {
  const begun = /^\p{L}+(?:[\s',]|$)/u.test(words) ? capitalize(words) : words;
  return /[\p{Lo}.!?。！]$/u.test(begun) ? begun : `${begun}.`;
}

/** The text as one standing rule, if each of its sentences is one. */
export function standingRuleIn(text: string): string | undefined {
  const sentences = sentencesOf(text.trim());
  const isRule = (sentence: string): boolean =>
    BINDS.test(pointOf(sentence)) || isForGood(sentence, pointOf(sentence)) || choiceIn(sentence) !== undefined;
  const isOne = text.length <= LONGEST_SENTENCE && !/```|\bthen\b/i.test(text) && sentences.every(isRule);
  return isOne ? sentences.map((sentence) => asSentence(pointOf(sentence))).join(" ") : undefined;
}
