// Secrets that their own form marks, or a place in a command or an address that any program may use.

import { sum } from "../../vault-schema/tally.ts";
import { isGrammar, isTalk, looksGenerated } from "./label-values.ts";
import { looksChosen } from "./possible-passwords.ts";
import { ALPHANUMERIC, alphabetOf, hasRun } from "./runs.ts";
import { textBefore } from "./sentences.ts";
import { type PatternRule, type Span, spansOf } from "./span.ts";
import { isLiteral, isMixed, looksRandom } from "./values.ts";

function passesLuhn(digits: string): boolean {
  const doubled = [0, 2, 4, 6, 8, 1, 3, 5, 7, 9];
  const values = [...digits]
    .reverse()
    .map((digit, index) => (index % 2 ? (doubled[Number(digit)] ?? 0) : Number(digit)));
  return sum(values) % 10 === 0;
}

const CARD_WORD = /card|visa|amex|\bcc\b|karte|tarjeta|cart[aeã]|карт|卡|カード|카드/i;

/** With the expiry date and the three digits, if they follow unlabelled. */
const CARD: PatternRule = {
  kind: "secret",
  pattern:
    /(?<![\w./-])(?:\d{4}(?:[ -]?\d{4}){3}|3\d{3}[ -]?\d{6}[ -]?\d{4,5})(?![\w-]|\.\d)(?:[ ,|]{1,3}(?:[a-z]{3,7}[.:]? )?\d\d\/\d{2,4}(?:[ ,|]{1,3}\d{3,4}\b)?)?/dg,
  accept(value, { input, index }) {
    const digits = /^\d{4}(?:[ -]?\d{4,6}){2,3}/.exec(value)?.[0].replace(/\D/g, "") ?? "";
    return (/^(?:[3-6]|2[2-7])/.test(digits) && passesLuhn(digits)) || CARD_WORD.test(textBefore(input, index, 40));
  },
};
const DIGITS_AND_DIVIDERS = alphabetOf(/[\d -]/);

/** A wallet's twelve or more short words, with none of those that a sentence needs. */
const WALLET_WORDS: PatternRule = {
  kind: "secret",
  pattern: /(?<=^|[\r\n"'`]|: )(?:[a-z]{3,8} ){11,23}[a-z]{3,8}(?=$|[\r\n"'`.,])/dg,
  accept: (value) =>
    value.split(" ").length % 3 === 0 && !value.split(" ").some((word) => isGrammar(word) || /[^s]s$/.test(word)),
};
const LOWER_CASE_WORDS = alphabetOf(/[a-z ]/);

const HASH_NAME =
  /commit|sha|hash|rev|ref|digest|checksum|etag|version|before|after|base|head|^v$|^(?!app|client)\w*id$|cursor|page/i;

const GENERATED: PatternRule[] = [
  // Too short for any random string to count, so it must stand alone and keep changing between cases and digits.
  {
    kind: "secret",
    pattern: /(?<=^|[\s"'`])[A-Za-z\d]{16,31}(?=[.,]?(?:$|[\s"'`]))/dg,
    accept: (value) => isMixed(value) && looksRandom(value) && looksGenerated(value, 16) && /\d\D+\d\D+\d/.test(value),
  },
  // What a command to log in or to authorise is given.
  {
    kind: "key",
    pattern:
      /(?<![\w/.])(?:log-?[io]n|sign-?in|auth|authenticate|authori[sz]e|authtoken|activate|unlock|unseal|register|enroll|(?:set|add)-?(?:key|token))(?: (?!commit|in |at |from )[\w=:./-]{1,40}){0,3}? ["']?([\w+/=-]{16,200})(?=$|[\s"'`.,])/dgi,
    accept: (value) => looksGenerated(value, 16) && !value.startsWith("-") && !/\/.*\//.test(value),
  },
  {
    kind: "key",
    pattern: /(?: -[kK] |[?&](?:app|client)_?(?:id|key)=)["']?([\w-]{12,200})/dg,
    accept: (value) => /^[\da-f]+$/i.test(value) && !/^\d+$/.test(value),
  },
  // A bank account's number.
  { kind: "secret", pattern: /\b[A-Z]{2}\d\d(?:[A-Z]{4})?\d{12,24}\b/dg },
  // A query's parameter, unless its name says that it is a hash or an id.
  {
    kind: "key",
    pattern: /[?&][\w.-]{1,40}=([\w-]{20,200})(?=$|[\s"'`&#\\)])/dg,
    accept: (value, match) =>
      !HASH_NAME.test(match[0].slice(1, -value.length - 1)) && looksGenerated(value, 20) && !/^[\da-f]{8}-/.test(value),
  },
];

const OPTIONS: PatternRule[] = [
  // Windows programs: `/p secret`, `/pass:secret`. MSBuild's `/p:Name=value` sets a property.
  {
    kind: "password",
    pattern: / \/(?:r?p|pwd?|pass|passwd|password)[ :]["']?([^\s"'/\\][^\s"'\\]{2,100})/dgi,
    accept: (value, { input, index }) =>
      isLiteral(value) &&
      !value.includes("=") &&
      !/\b(?:set|dir|del|copy|xcopy|robocopy|findstr) [^\n]*$|\bset$/i.test(textBefore(input, index, 40)),
    hint: / \/r?p/i,
  },
  { kind: "password", pattern: /(?: -pw |[?&]pass=)["']?([^\s"'&\\]{3,100})/dg, accept: isLiteral, hint: /-pw |pass=/ },
  {
    kind: "password",
    pattern: /\bnet use (?:\S{1,3} )?\\\S{1,200} (?:\/\S{1,80} )?([^\s/*]\S{2,100})/dgi,
    accept: isLiteral,
    hint: /net use/i,
  },
  // An account and its password, parted by a slash or a colon after a word that announces them.
  {
    kind: "password",
    pattern:
      /\b(?:log ?in|account|user|zugang)\w{0,6}(?: (?:is|as|with))?:? [\w.@<>-]{2,60}(?: \/ |[:/]| with )([^\s"'`/]{4,64}?)(?=[.,]?(?:$|[\s"'`]))/dgi,
    accept: (value, [whole]) =>
      looksChosen(value) || (/^log ?in(?::| is| as| with) \S+ \/ /i.test(whole) && !isTalk(value)),
  },
  // What something is locked with, and a one-letter label beside a user's.
  {
    kind: "password",
    pattern:
      /(?:\b(?:unlock|decrypt|encrypt|protect|authenticate)\w{0,3}(?: [\w.-]{1,30}){0,3} (?:with|using)|\bu: ?\S{1,60} p:|snmp-server community) ["'`]?([^\s"'`]{4,64}?)(?=[.,]?(?:$|[\s"'`]))/dgi,
    accept: (value, [whole]) => looksChosen(value) || (whole.startsWith("snmp") && isLiteral(value)),
  },
];

export function unlabelledSecrets(text: string): Span[] {
  const rules = [
    ...(hasRun(text, DIGITS_AND_DIVIDERS, 14) ? [CARD] : []),
    ...(hasRun(text, LOWER_CASE_WORDS, 47) ? [WALLET_WORDS] : []),
    ...(hasRun(text, ALPHANUMERIC, 12) ? GENERATED : []),
    ...OPTIONS,
  ];
  return spansOf(text, rules, "guess");
}
