// Secrets that a label marks in prose. Every look goes a bounded way from its label, so the time stays linear.
import { fillsThePlace, isGrammar, isTalk, looksGenerated, looksThePart, spanFor } from "./label-values.ts";
import { isVague, type Label, labelsIn } from "./labels.ts";
import { blockBelow, tableCells } from "./layouts.ts";
import type { Span } from "./span.ts";
import { isLiteral } from "./values.ts";

/** How far from its label a secret is looked for, in characters and in words. */
const REACH = 160;
const WORDS_AFTER = 8;
const WORDS_BEFORE = 5;
/** The longest passphrase, and the longest list of a wallet's words with their numbers. */
const MOST_WORDS = { password: 8, phrase: 50 };

/** Scripts without spaces end a word too: `密码是abc123请登录`. */
const WORD = /[^\s"'`“”‘’«»(),;|\\\u0e00-\u0e7f\u3000-\u9fff\uac00-\ud7af\uff00-\uffef]+/g;
const SENTENCE_END = /[.!?](?= +\p{Lu}\p{Ll}* )|[\r\n。]| && | \| |<_+>/u;

const COPULA = `is|was|are|will be|should be|ist|lautet|war|es|era|est|c'est|é|è|e|är|er|on|je|jest|to|adalah|là|este|это|είναι|هي|هو|היא|है`;
/** Whose secret it is: "for the staging box", "del servidor". */
const OWNER = String.raw`(?: (?:for|of|on|to|at|in|für|zum|vom|des|de|del|du|do|da|di|della|para|pour|per|voor|van|till|för|od|dla|от|для|к|untuk|của)(?: [^\s:=,;]{1,40}){1,4}?)`;
const SIGN = String.raw`["'*_\x60\]]{0,3}(?: ?\([^()\n]{1,40}\))?[ \t]{0,20}(?:[:：](?!:)|[-=]>|[=＝](?!=)|→|[–—]|-(?= ))\*{0,2}`;
const BY_SIGN = new RegExp(`(?:${OWNER}?(?: (?:${COPULA}))?${SIGN})[ \\t]{0,20}`, "iy");
const BY_VERB = new RegExp(
  `${OWNER}?(?: (?:${COPULA})|'s| (?:(?:has been|was|is|got) )?(?:set|changed|reset) to)(?: (?:now|still|just|literally|simply|actually|jetzt|ahora))? +| ?(?:是|为|為|は|는|은|คือ) ?`,
  "iy",
);
const QUOTED = /\\?["'`“‘«„「]([^"'`”’»“」\n\\]{3,200})\\?["'`”’»“」]/dy;
/** An account is named just before, or the sentence hands something over: "user bob password …", "with the password …". */
const HANDS_OVER =
  /(?:\b(?:user(?:name)?|login|account|e-?mail|ssid|benutzer(?:name)?|usu[aá]rio|utilisateur)|логин):? \S+,? (?:(?:and|und|y|e|et|и|\/) )?$|\b(?:with|using|use|try|enter|type|mit|con|com|avec) (?:(?:the|dem|la|a|le) )?$|(?:^|\n)(?:\w+ )?$/i;
/** "… is the wifi password", "… (password)", "… <- my PIN". */
const POINTS_BACK =
  /(?: (?:is|was|as|ist|es|est|é|è|это|als|como|comme)(?: (?:the|my|our|your|das|mein|la|mi|le|mon|a|minha|мой))?|,? (?:that|this|it)(?:'s| is) (?:the|my|our)| ?(?:<-+|←|[—–]|#|\/\/|\()(?: ?(?:the|my))?| ?[是が])(?: ?[\p{L}-]{1,20} ){0,3}? ?$/iu;
const DIGIT_GROUPS =
  /[A-Z]{0,2}\d{2,}[A-Z]*(?:[ -](?:\d{2,6}|[A-Z\d]{4})(?![\w:]|\.\d)){0,8}(?![\w:]|[.-]\d)|\d(?:[ -]\d){3,7}\b/y;
/** The words around a number or a hash that say what it is instead. */
const OTHER_THING =
  /(?:commit|sha\d*|hash|rev|revision|digest|version|line|port|issue|pr|id|session|rfc|since|in|error|status|run|job|build)s?:? ?[`#]?$/i;
const UNIT = /^ ?(?:ms|s|seconds?|times|tests?|lines?|bytes?|bits?|chars?|characters|digits|px|users|rows|tokens)\b/;

interface Word {
  text: string;
  start: number;
  end: number;
}

function wordsIn(text: string, from: number, to: number): Word[] {
  return [...text.slice(from, to).matchAll(WORD)].flatMap(({ 0: found, index }) => {
    const opening = /^(?:[:=[]|\*\*)*/.exec(found)?.[0].length ?? 0;
    const bare = found.slice(opening).replace(/(?:\*\*|[.:?\]]){1,4}$/, "");
    const start = from + index + opening;
    return bare === "" ? [] : { text: bare, start, end: start + bare.length };
  });
}

function endOfMatch(pattern: RegExp, text: string, index: number): number | undefined {
  pattern.lastIndex = index;
  return pattern.test(text) ? pattern.lastIndex : undefined;
}

function sentenceEnd(text: string, from: number, reach = REACH): number {
  const found = text.slice(from, from + reach).search(SENTENCE_END);
  if (found >= 0) return from + found;
  // A word is never cut in two, or its end would stay.
  return from + reach + Math.max(0, `${text.slice(from + reach, from + reach + 1000)} `.search(/\s/));
}

/** The words from `start` on that only spaces part, as far as the clause goes. */
function clauseAt(text: string, start: number): Word[] {
  const words = wordsIn(text, start, sentenceEnd(text, start));
  const cut = words.findIndex((word, index) => {
    const gap = text.slice(words[index - 1]?.end ?? start, word.start);
    return gap !== (index === 0 ? "" : " ") || /^(?:[-#/–—<]|\w+=)/.test(word.text) || text[word.end] === ":";
  });
  return words.slice(0, Math.min(MOST_WORDS.password, cut < 0 ? words.length : cut));
}

/** A password of one word or several. After a sign nearly anything is one; after "is", what does not read as a sentence. */
function passwordAt(text: string, start: number, link: "sign" | "verb" | "space"): Span[] {
  const clause = clauseAt(text, start);
  const [first] = clause;
  if (!first || /^[([=]/.test(text.slice(first.end, first.end + 1))) return [];
  if (!isTalk(first.text) && /\d|[!@#$%^&*]./.test(first.text)) {
    const isCount = /^\d{1,3}(?:\D|$)|^v?\d+\.\d/.test(first.text) && !looksThePart("password", first.text);
    // An app's password comes in groups of one length.
    const groups = clause.findIndex((word) => word.text.length !== first.text.length || isGrammar(word.text));
    const last = first.text.length <= 5 ? clause.at(groups < 0 ? -1 : groups - 1) : first;
    return isCount || (link === "space" && first.text.length < 6)
      ? []
      : [spanFor("password", start, (last ?? first).end)];
  }
  const isLongAndPlain = clause.length >= 4 && !clause.slice(1, 4).some(({ text }) => isTalk(text));
  if (isTalk(first.text) && !(isLongAndPlain && /^(?:correct|the|i|a|this|we|no|all)$/i.test(first.text))) return [];
  const stop = clause.findIndex(({ text }, index) => index > 0 && isGrammar(text));
  const plain = stop < 0 ? clause : clause.slice(0, stop);
  if (link !== "sign" && /(?:ed|ing|ly|ble)$/.test(first.text) && !isLongAndPlain) return [];
  if (
    link === "space" &&
    (clause.length > 1 || first.text.length < 5) &&
    !/^(?:and|then|to|on|for|please)$/.test(clause[1]?.text ?? "")
  )
    return [];
  const resumes = clause.findIndex(({ text }) => /^(?:and|then|please|can|but|so|for)$/.test(text));
  const words = link === "sign" ? clause.slice(0, resumes > 0 ? resumes : undefined) : plain;
  const end = words.at(-1)?.end ?? start;
  return end - start >= 3 ? [spanFor("password", start, end)] : [];
}

/** A wallet's words, which may be numbered, or parted by commas or line breaks. */
function phraseAfter(text: string, { end }: Label): Span[] {
  const list = /(?:(?:\d{1,2}[.):]? ?)?\p{Ll}{3,12}(?![\p{L}\d])[,;]?\s{0,4}(?:- )?){6,}/uy;
  for (const word of wordsIn(text, end, end + REACH).slice(0, WORDS_AFTER)) {
    const listEnd = isGrammar(word.text) ? undefined : endOfMatch(list, text.slice(0, word.start + 600), word.start);
    const words = listEnd ? wordsIn(text, word.start, listEnd).slice(0, MOST_WORDS.phrase + WORDS_AFTER) : [];
    const last = words.at(-1);
    if (last && words.slice(0, 12).filter(({ text }) => isGrammar(text)).length < 2)
      return [spanFor("phrase", word.start, last.end)];
  }
  return [];
}

/** What follows the label at once, or after a colon or "is". */
function linkedValue(text: string, label: Label, name: string): Span[] {
  const { kind, end } = label;
  const bySign = endOfMatch(BY_SIGN, text, end);
  const byVerb = bySign === undefined ? endOfMatch(BY_VERB, text, end) : undefined;
  const link = bySign !== undefined ? "sign" : byVerb !== undefined ? "verb" : "space";
  const start = bySign ?? byVerb ?? end + Number(text[end] === " ");
  const before = text.slice(Math.max(0, label.start - 60), label.start);
  if (link === "space" && /^\w\w/.test(text.slice(end - 1, end + 1))) return [];
  QUOTED.lastIndex = start;
  const quoted = start > end ? QUOTED.exec(text)?.indices?.[1] : undefined;
  const value = quoted
    ? text.slice(...quoted)
    : (wordsIn(text, start, sentenceEnd(text, start)).find((word) => word.start === start)?.text ?? "");

  if (kind === "code") {
    const from = quoted?.[0] ?? start;
    const digitsEnd = endOfMatch(DIGIT_GROUPS, text, from) ?? from;
    const isVersion = /^pin$/i.test(name) && /^to $/.test(text.slice(start - 3, start)) && digitsEnd - from < 4;
    if (digitsEnd - from >= 3 && !isVersion && !UNIT.test(text.slice(digitsEnd, digitsEnd + 12)))
      return [spanFor(kind, from, digitsEnd)];
    return link !== "space" && !/^pin$/.test(name) && fillsThePlace(kind, value) && !/^[a-z]+-?\d+$/i.test(value)
      ? [spanFor(kind, from, from + value.length)]
      : [];
  }
  if (kind === "key") {
    const from = quoted?.[0] ?? start;
    const isNamed = link !== "space" && !/^(?:keys?|seed|serial|licen[cs]e)$/i.test(name);
    const isSecretWord = isNamed && /^[\w!@#$%&*-]+$/.test(value) && looksThePart("password", value);
    return isSecretWord || (isNamed && looksGenerated(value, 10)) ? [spanFor(kind, from, from + value.length)] : [];
  }
  const isHandedOver = HANDS_OVER.test(before);
  if (isVague(name) && !(/^(?:pass|pwd|clave)$/.test(name) && /\S+,? \S+,? $/.test(before) && isHandedOver)) {
    const isSecret = link !== "space" && name !== "PASS" && looksThePart("password", value);
    return isSecret && !quoted ? [spanFor(kind, start, start + value.length)] : [];
  }
  if (quoted) {
    const isSentence = value.split(" ").filter(isTalk).length * 2 > value.split(" ").length;
    return isLiteral(value) && !/^[\s,:]/.test(value) && !isSentence && (link !== "space" || isHandedOver)
      ? [spanFor(kind, ...quoted)]
      : [];
  }
  // `DB_PASSWORD=word make` is a shell's word, and `password = read` is code.
  if (link === "sign" && text.slice(end, start).includes("=")) {
    const isForeign = !/pass|pw|psk/i.test(name);
    if (start === end + 1) return isForeign && !isTalk(value) ? [spanFor(kind, start, start + value.length)] : [];
  }
  return link === "space" && !isHandedOver ? [] : passwordAt(text, start, link);
}

function isSecretWord(text: string, { kind }: Label, word: Word): boolean {
  if (!looksThePart(kind, word.text) || OTHER_THING.test(text.slice(Math.max(0, word.start - 12), word.start)))
    return false;
  if (kind === "code" && /^(?:19|20)\d\d(?:$|-)/.test(word.text)) return false;
  return text[word.end] !== "(" && !UNIT.test(text.slice(word.end, word.end + 12));
}

/** Words in the label's sentence that look the part. */
function valuesAfter(text: string, label: Label): Span[] {
  const words = wordsIn(text, label.end, sentenceEnd(text, label.end));
  const spans: Span[] = [];
  let allowed = label.kind === "password" ? WORDS_AFTER : WORDS_AFTER - 2;
  for (const [index, word] of words.entries()) {
    if (index >= allowed) break;
    if (!isSecretWord(text, label, word)) continue;
    spans.push(spanFor(label.kind, word.start, word.end));
    // More of a list may follow.
    allowed = Math.max(allowed, index + 3);
  }
  return spans;
}

function valueBefore(text: string, label: Label, name: string): Span[] {
  const from = Math.max(0, label.start - REACH);
  const lead = text.slice(from, label.start);
  const pointer = POINTS_BACK.exec(lead.slice(-80));
  if (!pointer) return [];
  const pointerStart = label.start - pointer[0].length;
  const lineStart = from + lead.search(/[^\r\n]*$/);
  const words = wordsIn(text, lineStart, pointerStart).slice(-WORDS_BEFORE);
  const last = words.at(-1);
  if (!last || pointerStart - last.end > 1) return [];
  if (isSecretWord(text, label, last)) return [spanFor(label.kind, last.start, last.end)];
  // Plain words count only where the sentence says nothing else: "sunshine is the wifi password".
  const endsClause = /^(?:$|[.,;)\r\n]| (?:for|to|of|on|btw)\b)/.test(text.slice(label.end, label.end + 6));
  if (label.kind !== "password" || isVague(name) || !endsClause || !/ (?:is|as|ist) \w|'s |<-|←/.test(pointer[0]))
    return [];
  const plain = words.slice(
    words.findLastIndex((word) => isTalk(word.text) || /^(?:try|what's|here's)$/i.test(word.text)) + 1,
  );
  const isSubject =
    plain.length === words.length || /^(?:use|try|enter)$/i.test(words.at(-plain.length - 1)?.text ?? "");
  return plain[0] && isSubject && last.text.length >= 4 ? [spanFor(label.kind, plain[0].start, last.end)] : [];
}

/** In a path, an option or a longer name, a label says nothing of the words around it. */
function standsAlone(text: string, { start, end }: Label): boolean {
  return (
    !/[/_.$]$|(?:^|\s)--?[\w-]*$/.test(text.slice(Math.max(0, start - 30), start)) &&
    !/^\w(?:[\w/(]|[.-]\w)/.test(text.slice(end - 1, end + 2))
  );
}

export function labelledSecrets(text: string): Span[] {
  const labels = labelsIn(text);
  if (labels.length === 0) return [];
  const spans = tableCells(text, labels);
  for (const label of labels) {
    const name = text.slice(label.start, label.end);
    const isOption = /(?:^|\s)--?[\w-]*$|\$\{?\w*$|\/$/.test(text.slice(Math.max(0, label.start - 30), label.start));
    if (isOption) continue;
    const list = label.kind === "phrase" ? phraseAfter(text, label) : [];
    spans.push(...(list.length > 0 ? list : linkedValue(text, label, name)), ...blockBelow(text, label));
    if (
      !standsAlone(text, label) ||
      (/^(?:pass|pwd|pin|seed|serial|licen[cs]e)$/i.test(name) &&
        name !== "PIN" &&
        !/\b(?:my|the|card|sim) $/i.test(text.slice(Math.max(0, label.start - 6), label.start)))
    )
      continue;
    spans.push(...valuesAfter(text, label), ...valueBefore(text, label, name));
  }
  return spans;
}
