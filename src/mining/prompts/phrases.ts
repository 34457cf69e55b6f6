// Finds the phrases that recur in what the person orders, and the clearest way in which each was put.

import { difference } from "es-toolkit/array";
import { addTo, compareText, countSessions, groupBy, share, unique } from "../../../vault-schema/tally.ts";
import { isQuotable } from "../../redact/quotable.ts";
import { harmOfSentence } from "../../steps/index.ts";
import { clausesOf, contentOf } from "../../text/clauses.ts";
import { clearestWording, stemsOf } from "../../text/clearest-wording.ts";
import { POINTS } from "../../text/everyday.ts";
import { nearWords } from "../../text/spoken-words.ts";
import { briefestOrder, keepsCorrecting, LONGEST_REMINDER, MOST_WORDS, type Said } from "./corrections.ts";
import { sharedSpan } from "./shared-span.ts";
import { MIN_SESSIONS, type Typed } from "./typed.ts";

export interface Wish {
  /** The parts of its signature, one a line. */
  phrase: string;
  said: Said[];
  best: Said;
  wording: string;
  isReversed: boolean;
}

/** Of a phrase's mentions, the share that must be orders, or else orders that insist or prefer. */
const ORDERED = 0.3;
export const MARKED = 0.25;
/** Or the share that must be reminders. */
const REMINDED = 0.4;
/** A sentence of a prompt this long that comes again unchanged is part of a template. */
const TEMPLATE_LENGTH = 320;

/** Words that limit an order to one occasion, and must not be cut off it. */
export const LIMITS = /\b(?:once|only|just|for (?:this|these|that|those|the))\b/i;

const SUPPLIES = /^(?:add|write|update)$/i;

function phraseOf(stems: string[]): string {
  const parts = unique(stems).map((stem) => `rule ${stem}`);
  return parts.sort().join("\n");
}

export function stemsIn(phrase: string): string[] {
  return phrase.replaceAll("rule ", "").split("\n");
}

function phrasesIn({ words, choice, insists, forbids, typed }: Pick<Said, "words"> & Partial<Said>): string[] {
  if (choice) return [`use ${choice[0]}\nnot ${choice[1]}`];
  // "Add tests" has only everyday words. Said after a change, it asks for what the agent left out.
  const isOmission = typed?.followsChange && SUPPLIES.test(words[0]?.text ?? "");
  const lifted = nearWords(words).filter(
    (phrase) =>
      phrase.some(({ kind }) => kind === "telling") ||
      (phrase.length > 1 && (insists || (isOmission && phrase[0] === words[0]))),
  );
  return unique(lifted.map((phrase) => phraseOf(phrase.map(({ stem }) => stem)) + (forbids ? "\nnever" : "")));
}

/** Each word alone, whichever way the clause leans. People write `sub-bullets` also as two words. */
function namesIn({ words }: Said): string[] {
  const parts = words.flatMap((word) => [
    word,
    ...(word.text.includes("-") ? contentOf(word.text.replace(/^.*-/, "")) : []),
  ]);
  return unique(parts.flatMap(({ kind, stem }) => (kind === "telling" ? phraseOf([stem]) : [])));
}

export function isMarked({ insists, prefers, reproaches, choice }: Said): boolean {
  return insists || prefers || reproaches || choice !== undefined;
}

export function opensSessions(said: Said[]): boolean {
  return share(said, (one) => one.typed.position === 0 && one.isAlone && !isMarked(one)) >= 0.5;
}

function isBrief({ words }: Said): boolean {
  return new Set(words.map(({ stem }) => stem)).size <= MOST_WORDS;
}

/** The sessions in which the phrase was an order, or 0 if that is too few, or it is more often only spoken of. */
function supportOf(phrase: string, said: Said[], byChance: number): number {
  const orders = said.filter((one) => (one.isOrder || one.reproaches) && (one.choice || one.insists || isBrief(one)));
  const marked = orders.filter(isMarked);
  if (countSessions(marked) >= MIN_SESSIONS && marked.length >= MARKED * said.length)
    return countSessions(phrase.includes("\n") ? orders : marked);
  // A thing of which the person speaks only briefly, and mostly to remind, is a wish in whatever form of sentence.
  const brief = said.filter((one) => isBrief(one) && one.typed.text.length <= LONGEST_REMINDER);
  const reminders = brief.filter(isMarked);
  const isReminded = countSessions(reminders) >= 2 && reminders.length >= REMINDED * said.length;
  if (isReminded && countSessions(brief) >= byChance) return countSessions(brief);
  // One word is no phrase, unless it is a whole request.
  const isPhrase =
    phrase.includes("\n") || (opensSessions(said) && share(said, ({ words }) => words.length === 1) >= 0.5);
  const sessions = countSessions(orders);
  return isPhrase && orders.length >= ORDERED * said.length && sessions >= byChance ? sessions : 0;
}

/** Where every sentence points at that day's work, the order that they have in common. */
function sharedOrder(phrase: string, said: Said[]): Pick<Wish, "best" | "wording"> | undefined {
  const orders = said.filter(
    ({ isOrder, forbids, quote }) => isOrder && !forbids && !LIMITS.test(quote) && isQuotable(quote),
  );
  const sentences = orders.map(({ sentence, session }) => ({ text: sentence, session }));
  const span = sharedSpan(sentences, stemsIn(phrase));
  const best =
    span?.isOrder && orders.findLast(({ sentence }) => sentence.toLowerCase().includes(span.text.toLowerCase()));
  // Tasks are set in like words too, at the start of their sessions.
  const isSaidLater = share(orders, ({ typed }) => typed.position > 0) > 0.5;
  return best && isSaidLater && !harmOfSentence(span.text) && !POINTS.test(span.text) && stemsOf(span.text).length > 1
    ? { best, wording: span.text }
    : undefined;
}

/** "Update the changelog" and "add to the changelog" are one wish. */
function subjectOf(phrase: string, { words }: Said): string {
  const verbs = words.flatMap(({ stem, text }) =>
    /^(?:add|update|check|write|put|note|include)$/i.test(text) ? `rule ${stem}` : [],
  );
  const parts = difference(phrase.split("\n"), verbs);
  return parts.some((part) => part !== "never") ? parts.join("\n") : phrase;
}

export function recurringWishes(prompts: Typed[], edited: string[]): Wish[] {
  const all = prompts.flatMap((typed) =>
    clausesOf(typed.text).map((clause) => ({ ...clause, typed, session: typed.session })),
  );
  const copies = groupBy(all, (said) =>
    said.typed.text.length > TEMPLATE_LENGTH && said.words.length > 2
      ? said.words.map(({ stem }) => stem.replace(/-.*/, "")).join()
      : said,
  );
  const clauses = [...copies.values()].flatMap((same) => same.slice(0, 1));
  // Two words that name a file of the project are a subject of the work.
  const named = edited.flatMap((path) =>
    phrasesIn({ words: contentOf(path.replace(/[-_./]|(?<=[a-z])(?=[A-Z])/g, " ")) }),
  );
  const inNames = new Set(named);
  const isSubject = (phrase: string): boolean => phrase.includes("\n") && inNames.has(phrase);
  // The more that was typed, the more phrases meet by chance: one more session each time it doubles, from 400 prompts on.
  const byChance = Math.max(MIN_SESSIONS, Math.floor(Math.log2(prompts.length / 25)));
  const isCorrection = (phrase: string, said: Said[]): boolean =>
    !phrase.includes("\n") && !inNames.has(phrase) && keepsCorrecting(said, stemsIn(phrase).join(), byChance);
  const byPhrase = new Map<string, Said[]>();
  for (const said of clauses)
    for (const phrase of unique([...phrasesIn(said), ...namesIn(said)])) addTo(byPhrase, phrase, said);
  // A phrase says more than one word, and goes first.
  const support = (phrase: string, said: Said[]): number =>
    supportOf(phrase, said, byChance) || Number(isCorrection(phrase, said));
  const ranked = [...byPhrase]
    .map(([phrase, said]) => ({ phrase, said, support: support(phrase, said) }))
    .filter(({ phrase, said, support }) => support > 0 && (!isSubject(phrase) || share(said, isMarked) >= MARKED))
    .sort((a, b) => b.support - a.support || b.phrase.length - a.phrase.length || compareText(a.phrase, b.phrase));
  const forGood = clauses.filter(({ isForGood, sentence }) => isForGood && stemsOf(sentence).length > 1);
  const keyed = groupBy(forGood, (said) => (said.choice ? phrasesIn(said).join() : phraseOf(stemsOf(said.sentence))));
  const once = [...keyed].map(([phrase, said]) => ({ phrase, said, support: 0 }));
  // Each sentence counts for one wish.
  const [claimed, subjectsTold] = [new Set<string>(), new Set<string>()];
  const keyOf = ({ session, quote }: Said): string => `${session} ${quote}`;
  return [...ranked, ...once].flatMap(({ phrase, said: mentions, support: before }) => {
    const said = mentions.filter((one) => !claimed.has(keyOf(one)));
    const stands = before === 0 || (said.length > mentions.length / 2 && support(phrase, said) > 0);
    const found =
      stands &&
      (clearestWording(said, isQuotable) ??
        sharedOrder(phrase, said) ??
        (isCorrection(phrase, said) && briefestOrder(said, stemsIn(phrase).join())));
    if (!found || subjectsTold.has(subjectOf(phrase, found.best))) return [];
    subjectsTold.add(subjectOf(phrase, found.best));
    for (const one of said) claimed.add(keyOf(one));
    const [wanted, unwanted] = found.best.choice ?? [];
    return { phrase, said, ...found, isReversed: byPhrase.has(`use ${unwanted}\nnot ${wanted}`) };
  });
}
