// The value to which a label leads: by a colon, by a verb such as "is", or by standing right before it.
import {
  isGrammar,
  isTalk,
  looksGenerated,
  looksThePart,
  measuresSomething,
  qualifiesNoun,
  spanFor,
} from "./label-values.ts";
import type { Label } from "./labels.ts";
import { clauseAt, endOfMatch, type Stretch, textBefore, wordsAfter } from "./sentences.ts";
import type { Span } from "./span.ts";
import { isLiteral } from "./values.ts";

/** The longest passphrase that is hidden whole. */
const MOST_WORDS = 12;

const VERBS =
  `is|was|are|(?:will|should|would) be|(?:set|changed|reset|updated) to|ist|lautet|heißt|war|es|era|est|c'est|é|è|är|er|
  je|jest|adalah|là|este|это|είναι|هي|هو|היא|है`.replace(/\s*\n\s*/, "");
/** Words for "is" that are other words in English. */
const FOREIGN_VERBS = "on|to|e";
const ADVERB = "(?: (?:now|still|just|literally|simply|actually|always|jetzt|ahora))?";
const SIGN = String.raw`["'*_\x60\]]{0,3}(?: ?\([^()\n]{1,40}\))?[ \t]{0,20}(?:[:：](?![:/])|[-=]>|[=＝](?!=)|→|[–—]|-(?= ))\*{0,2}[ \t]{0,20}`;
/** Whose secret it is, or where it came from: "for the staging box", "that we all use". */
const BETWEEN = String.raw`(?:,? [^\s:=,;.!?]{1,40}(?:\.\w{1,20}){0,3}){0,8}?,?`;

const BY_SIGN = new RegExp(`(?: (?:${VERBS}))?${SIGN}`, "iy");
const BY_VERB = new RegExp(`(?:(?: (?:${VERBS}|to|from)|'s)${ADVERB}|\\?) +| ?(?:是|为|為|は|는|은|คือ) ?`, "iy");
const BY_LATER_SIGN = new RegExp(`${BETWEEN}${SIGN}`, "iy");
const BY_LATER_VERB = new RegExp(`${BETWEEN} (?:${VERBS})${ADVERB} +`, "iy");
const BY_ORDER = new RegExp(`${BETWEEN} (?:type|enter|use|try) +`, "iy");
/** As in "for the staging box:", which is as plain as a colon alone. */
const NAMES_OWNER = /^ (?:for|of|on|to|at|für|de|del|do|da|du|pour|para|от|для) /i;
const BY_FOREIGN_VERB = new RegExp(`${BETWEEN} (?:${FOREIGN_VERBS}) +`, "iy");

const QUOTED = /\\?["'`“‘«„「] ?([^"'`”’»“」\n\\]{3,200}?) ?\\?["'`”’»“」]/dy;
const UNSPACED = /[\u0e00-\u0e7f\u3040-\u9fff\uac00-\ud7af][^\s，。、,;；]{1,30}/y;
const DIGIT_GROUPS =
  /[A-Z]{0,2}\d{2,}[A-Z]*(?:[ -](?:\d{2,8}|[A-Z\d]{4})(?![\w:]|\.\d)){0,12}(?![\w:]|[.-]\d)|\d(?:[ -]\d){3,7}\b/y;
/** After these, "password strength" is one noun and not a label with its value. */
const BEGINS_NOUN =
  /\b(?:an?|the|this|that|our|your|their|its|of|for|on|in|no|add|fix|implement|improve|support|test|remove|update|build)\s(?:[\w-]+ ){0,2}$/i;
const HANDS_OVER = /\b(?:with|using|use|try|enter|type|and) (?:the )?$/i;
/** The rest of the line is another thought. */
const GOES_ON = /^(?:and|then|please|can|but|so|if|for|from|to|on)$/i;

interface Link {
  by: "sign" | "verb" | "space";
  /** Other words stand between the label and the link. */
  isLate: boolean;
  start: number;
  /** "with the password …" */
  isHandedOver?: boolean;
}

function linksOf(text: string, { start, end, name }: Label): Link[] {
  const at = (by: Link["by"], pattern: RegExp, isLate = false): Link[] => {
    const found = endOfMatch(pattern, text, end);
    return found === undefined ? [] : [{ by, isLate, start: found }];
  };
  const [signed] = at("sign", BY_SIGN);
  if (signed) return [signed];
  if (/^\w[\w./(-]\w/.test(text.slice(end - 1, end + 2))) return [];
  if (qualifiesNoun(text, end)) return [];
  const before = textBefore(text, start, 50);
  const mayBeBare =
    HANDS_OVER.test(before) || !BEGINS_NOUN.test(before) || !/^ ?[a-z]+\b/i.test(text.slice(end, end + 30));
  return [
    ...at("verb", BY_VERB),
    ...at("verb", BY_LATER_VERB, true),
    ...at("sign", BY_LATER_SIGN, !NAMES_OWNER.test(text.slice(end, end + 7))),
    ...at("verb", BY_ORDER, true),
    ...(/pass|pw/i.test(name) ? [] : at("verb", BY_FOREIGN_VERB, true)),
    ...(mayBeBare ? at("space", / |(?<!\w)/y).map((link) => ({ ...link, isHandedOver: HANDS_OVER.test(before) })) : []),
  ];
}

/** A word with a digit or a symbol is the whole password, unless groups of its length follow, as an app's password has. */
function markedWords(clause: Stretch[], first: Stretch, { by }: Link): Stretch[] {
  const isCount =
    /^\d{1,3}(?:\D|$)|^v?\d+\.\d|^[\d:-]+[-:]\d+$/.test(first.text) && !looksThePart("password", first.text);
  if (isCount || (by === "space" && first.text.length < 6)) return [];
  const other = clause.findIndex(({ text }) => text.length !== first.text.length || isGrammar(text));
  return first.text.length > 5 ? [first] : clause.slice(0, other < 0 ? undefined : other);
}

/** After a sign nearly any words are a password. Elsewhere only those that do not read as a sentence are. */
function plainWords(clause: Stretch[], first: Stretch, { by, isLate, isHandedOver }: Link): Stretch[] {
  const isWordList = clause.length >= 4 && !clause.slice(1, 4).some(({ text }) => isTalk(text));
  const opensPassphrase = isWordList && !isLate && /^(?:correct|the|i|a|this|we|no|all)$/i.test(first.text);
  if (isTalk(first.text) && !opensPassphrase) return [];
  const isLenient = by === "sign" && !isLate;
  const isPredicate = /^[a-z-]+(?:ed|ing|[ai]ble|(?:al|ed|ent|ful|ous|ect|te)ly)$/i.test(first.text) && !isWordList;
  if (isPredicate && !(isLenient && clause.length === 1)) return [];
  const stop = clause.findIndex(({ text }, index) => index > 0 && (isLenient ? GOES_ON.test(text) : isGrammar(text)));
  const words = stop < 0 ? clause : clause.slice(0, stop);
  if (isLenient) return words;
  const endsThought = stop < 0 || GOES_ON.test(clause[stop]?.text ?? "");
  if (by === "verb" && !isLate) return words;
  return endsThought &&
    words.length <= (isWordList ? MOST_WORDS : by === "space" && !isHandedOver ? 1 : 2) &&
    !words.some(({ text }) => isTalk(text))
    ? words
    : [];
}

function passwordAt(text: string, link: Link): [number, number] | undefined {
  const clause = clauseAt(text, link.start).slice(0, MOST_WORDS);
  const [first] = clause;
  const unspacedEnd = link.by === "sign" && !link.isLate ? endOfMatch(UNSPACED, text, link.start) : undefined;
  if (unspacedEnd) return [link.start, unspacedEnd];
  if (!first || /^(?:[([=]|: )/.test(text.slice(first.end, first.end + 2))) return undefined;
  const isMarked = !isTalk(first.text) && /\d|[!@#$%^&*]./.test(first.text);
  const end = (isMarked ? markedWords : plainWords)(clause, first, link).at(-1)?.end ?? link.start;
  return end - link.start >= (link.by === "space" ? 4 : 3) ? [link.start, end] : undefined;
}

function codeAt(text: string, { isSure }: Label, { by, isLate }: Link, value: Stretch): [number, number] | undefined {
  const end = endOfMatch(DIGIT_GROUPS, text, value.start) ?? value.start;
  const isYear = /^(?:19|20)\d\d$/.test(value.text);
  if (!isSure && isLate && isYear) return undefined;
  const fewestDigits = isSure ? 3 : 4;
  if (end - value.start >= fewestDigits && !measuresSomething(text, end)) return [value.start, end];
  const isCode = /^(?=.*\d)(?![a-z]+-?\d+$)[A-Za-z\d-]{6,40}$|^[a-z\d]{5}-[a-z\d]{5}$/i.test(value.text);
  return isSure && isCode && !(isLate && by === "sign") ? [value.start, value.end] : undefined;
}

function keyAt(text: string, { isSure }: Label, link: Link, value: Stretch): [number, number] | undefined {
  const isGrouped = /^(?:[A-Z\d]{4,6}-){3,}[A-Z\d]{4,6}$/.test(value.text);
  const isKey = looksGenerated(value.text, 10) || /^\d{12,}$/.test(value.text) || looksThePart("password", value.text);
  if (isGrouped || (isSure && isKey)) return [value.start, value.end];
  // Words that a person chose, as in "the signing secret is purple elephant".
  const chosen = isSure && link.by !== "space" && !link.isLate ? passwordAt(text, link) : undefined;
  const words = chosen ? text.slice(...chosen) : "";
  return /^[\p{L}\d ]{10,}$/u.test(words) &&
    !/[a-z][A-Z]/.test(words) &&
    (link.by === "sign" || !words.split(" ").some(isTalk))
    ? chosen
    : undefined;
}

function valueAt(text: string, label: Label, link: Link): [number, number] | undefined {
  QUOTED.lastIndex = link.start;
  const quoted = link.start > label.end ? QUOTED.exec(text)?.indices?.[1] : undefined;
  const [start, end] = quoted ?? [
    link.start,
    wordsAfter(text, link.start).find((word) => word.start === link.start)?.end ?? link.start,
  ];
  const value = { text: text.slice(start, end), start, end };
  if (label.kind === "code") return codeAt(text, label, link, value);
  if (label.kind === "key") return keyAt(text, label, link, value);
  if (!label.isSure)
    return link.by !== "space" && label.name !== "PASS" && looksThePart("password", value.text)
      ? [start, end]
      : undefined;
  if (quoted) {
    const words = value.text.split(" ");
    const isSentence = words.filter(isTalk).length * 2 > words.length;
    return isLiteral(value.text) && !/^[,:]/.test(value.text) && !isSentence ? quoted : undefined;
  }
  // In `DB_PASSWORD=word make` the value is one of the shell's words.
  const isShellWord = link.start === label.end + 1 && text[label.end] === "=";
  if (isShellWord) return isTalk(value.text) || /pass|pw|psk/i.test(label.name) ? undefined : [start, end];
  return passwordAt(text, link);
}

export function linkedValues(text: string, label: Label): Span[] {
  for (const link of linksOf(text, label)) {
    if (/^\W{0,2}<_/.test(text.slice(link.start, link.start + 4))) return [];
    const found = valueAt(text, label, link);
    if (!found) continue;
    // "from one to another" names two.
    const next = text.slice(label.end, found[0]) === " from " && text.startsWith(" to ", found[1]);
    const second = next ? valueAt(text, label, { ...link, start: found[1] + " to ".length }) : undefined;
    return [found, ...(second ? [second] : [])].map(([start, end]) => spanFor(label.kind, start, end));
  }
  return [];
}
