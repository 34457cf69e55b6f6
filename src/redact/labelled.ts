// Secrets that a label marks: what it leads to, what looks the part in its sentence, and what points back at it.

import { isGrammar, isTalk, looksThePart, measuresSomething, qualifiesNoun, spanFor } from "./label-values.ts";
import { type Label, labelsIn } from "./labels.ts";
import { blockBelow, tableCells } from "./layouts.ts";
import { linkedValues } from "./linked-values.ts";
import { endOfMatch, lineBefore, REACH, type Stretch, textBefore, wordsAfter, wordsIn } from "./sentences.ts";
import type { Span } from "./span.ts";

/** How many words from its label a secret may stand. */
const WORDS_AFTER = 14;
const WORDS_BEFORE = 5;

/** "… is the wifi password", "… (password)", "… <- my PIN". */
const POINTS_BACK =
  /(?: (?:is|was|as|ist|es|est|é|è|это|als|como|comme)(?: (?:the|my|our|your|das|mein|la|mi|le|mon|a|minha|мой))?|(?:,| [-—–])? (?:that|this|it)(?:'s| is) (?:the|my|our)| ?(?:<-+|←|[—–]|#|\/\/|\()(?: ?(?:the|my))?| ?[是が])(?: ?[\p{L}-]{1,20} ){0,3}? ?$/iu;
/** The word before a number or a hash that says what it is instead. */
const OTHER_THING =
  /(?:commit|sha\d*|hash|rev|revision|digest|version|line|port|issue|\bpr|id|session|rfc|since|\bin|error|status|run|job|build)s?"?:? ?[`"#]?$/i;
/** Six or more short words, which may be numbered, or parted by commas or line breaks. */
const WORD_LIST = /(?:(?:\d{1,2}[.):]? ?)?\p{L}{3,12}(?![\p{L}\d])[,;]?\s{0,4}(?:- )?){6,30}/uy;
/** An account and its password: "bob / secret", "bob:secret", "bob and secret". */
const PAIR =
  /(?: (?:are|is))?:? +["'`]?[\w.@<>-]{2,60}["'`]?(?: ?\/ ?|:| and )["'`]?([^\s"'`/]{4,64}?)(?=[.,]?(?:$|[\s"'`]))/dy;
const COMMIT = /^[\da-f]{40}(?:[\da-f]{24})?$/;
const OTHER_CODE = /(?:status|error|exit|return|response|http|zip|postal|area|country|colou?r)[ _-]?$/i;
const NAMES_PAIR = /(?:user|login|mail)\w{0,4}(?: ?[/:&] ?| and )$/i;

function walletWords(text: string, { end, isSure }: Label): Span[] {
  if (qualifiesNoun(text, end)) return [];
  for (const first of wordsIn(text, end, end + REACH).slice(0, WORDS_AFTER)) {
    const listEnd = isGrammar(first.text) ? undefined : endOfMatch(WORD_LIST, text, first.start);
    const words = wordsIn(text, first.start, listEnd ?? first.start);
    const isList = words.slice(0, 12).filter((word) => isGrammar(word.text)).length < (isSure ? 2 : 1);
    const last = words.at(-1);
    if (last && isList && (isSure || words.length >= 12)) return [spanFor("phrase", first.start, last.end)];
  }
  return [];
}

function secondOfPair(text: string, { name, start, end }: Label): Span[] {
  if (!/^cred/i.test(name) && !NAMES_PAIR.test(textBefore(text, start, 20))) return [];
  PAIR.lastIndex = end;
  const match = PAIR.exec(text);
  const [from, to] = match?.indices?.[1] ?? [0, 0];
  const isAnnounced = /^(?::| are| is)/.test(match?.[0] ?? "");
  return isAnnounced && !isTalk(text.slice(from, to)) ? [spanFor("password", from, to)] : [];
}

function isSecretWord(text: string, { kind }: Label, word: Stretch): boolean {
  if (!looksThePart(kind, word.text) || OTHER_THING.test(textBefore(text, word.start, 14))) return false;
  if (kind === "code" && /^(?:19|20)\d\d(?:$|-)/.test(word.text)) return false;
  return text[word.end] !== "(" && !measuresSomething(text, word.end);
}

function valuesAfter(text: string, label: Label): Span[] {
  const spans: Span[] = [];
  let allowed = label.kind !== "password" && qualifiesNoun(text, label.end) ? 2 : WORDS_AFTER;
  for (const [index, word] of wordsAfter(text, label.end).entries()) {
    if (index >= allowed || !isSecretWord(text, label, word)) continue;
    if (!label.isSure && index > 3 && COMMIT.test(word.text)) continue;
    spans.push(spanFor(label.kind, word.start, word.end));
    // More of a list may follow.
    allowed = Math.max(allowed, index + 3);
  }
  return spans;
}

function valueBefore(text: string, label: Label): Span[] {
  const lead = lineBefore(text, label.start, REACH);
  const pointer = POINTS_BACK.exec(lead.slice(-80))?.[0];
  if (pointer === undefined) return [];
  const pointerStart = label.start - pointer.length;
  const words = wordsIn(text, label.start - lead.length, pointerStart).slice(-WORDS_BEFORE);
  const last = words.at(-1);
  if (!last || pointerStart - last.end > 1) return [];
  if (isSecretWord(text, label, last)) return [spanFor(label.kind, last.start, last.end)];
  // Plain words count only where the sentence says nothing else: "sunshine is the wifi password".
  const endsClause = /^(?:$|[.,;)\r\n]| (?:for|to|of|on|btw)\b)/.test(text.slice(label.end, label.end + 6));
  const isPlainPointer = / (?:is|as|ist) \w|'s |<-|←|^ \($/.test(pointer);
  if (label.kind !== "password" || !label.isSure || !endsClause || !isPlainPointer) return [];
  const before = words.findLastIndex((word) => isTalk(word.text) || /^try$/i.test(word.text));
  const isSubject = before < 0 || /^(?:use|try|enter)$/i.test(words[before]?.text ?? "");
  const first = words[before + 1];
  return first && isSubject && last.text.length >= 4 ? [spanFor(label.kind, first.start, last.end)] : [];
}

/** In a path or a longer name, a label says nothing of the words around it. */
function standsAlone(text: string, { start, end }: Label): boolean {
  return !/[/_.]/.test(text.charAt(start - 1)) && !/^\w(?:[\w/(]|[.-]\w)/.test(text.slice(end - 1, end + 2));
}

function secretsOf(text: string, label: Label): Span[] {
  const before = textBefore(text, label.start, 30);
  // A variable's name, or the product 1Password.
  if (/\$\{?\w*$|\b1$/.test(before)) return [];
  if (!label.isSure && label.kind === "code" && OTHER_CODE.test(before)) return [];
  // An option's value is the next word. Those of passwords' options are known by the option's name.
  if (/(?:^|\s)--?[\w-]*$/.test(before) && label.kind !== "phrase") {
    const [value] = /^[ =]/.test(text.charAt(label.end)) ? wordsAfter(text, label.end) : [];
    const isValue = value && value.start <= label.end + 2 && isSecretWord(text, label, value);
    return isValue ? [spanFor(label.kind, value.start, value.end)] : [];
  }
  const whole = label.kind === "phrase" ? walletWords(text, label) : secondOfPair(text, label);
  if (whole.length > 0) return whole;
  if (text[label.start - 1] === "/") return [];
  const isTelling =
    label.isSure || (label.kind !== "code" && !/^(?:pass|pwd|seed|serial|licen[cs]e)$/i.test(label.name));
  return [
    ...linkedValues(text, label),
    ...blockBelow(text, label),
    ...(isTelling && standsAlone(text, label) ? [...valuesAfter(text, label), ...valueBefore(text, label)] : []),
  ];
}

export function labelledSecrets(text: string): Span[] {
  const labels = labelsIn(text);
  return labels.length === 0 ? [] : [...tableCells(text, labels), ...labels.flatMap((label) => secretsOf(text, label))];
}
