import { ALPHANUMERIC, alphabetOf, hasRun } from "./runs.ts";
import { NAME_HINT } from "./secret-names.ts";
import { type PatternRule, type Span, spansOf } from "./span.ts";
import { isLiteral, isMixed, isReference, looksLikeCredential, looksRandom } from "./values.ts";

const looksLikePassword = (value: string): boolean => looksLikeCredential(value, true);
const looksLikeToken = (value: string): boolean => looksLikeCredential(value, false);
const isNoReference = (value: string): boolean => !isReference(value);

const IN_URLS: PatternRule[] = [
  // Up to the last `@`, since people leave that and `/` unescaped in passwords. Digits and a slash are a port.
  {
    kind: "password",
    pattern: /:\/\/[^\s:/"']{0,100}:(?!\d+[/?])([^\s"'`]{1,300}?)@(?=[\w[<$][^\s@/"']{0,200}(?:[\s/"']|$))/dg,
    accept: isNoReference,
  },
  { kind: "token", pattern: /:\/\/([\w.~%-]{16,300})(?::|:x-oauth-basic)?@/dg, accept: (value) => /\d/.test(value) },
  // Go's database addresses have no scheme.
  { kind: "password", pattern: /\w:([^\s:"']{1,100})@(?:tcp|unix)\(/dg, accept: isNoReference },
];

/** "for the staging database", then "is", "to" or a colon. */
const LINK = String.raw`(?: (?:for|of|on|to|in|at)(?: [\w.@-]{1,40}){1,4}?(?= is| was| to|:)|(?: [a-z]{1,12}){1,3}(?= is |: ))?(?: is now| is| was| will be| should be| to|'s| ?[:=|→–—-]| ?[-=]>)?:?\s{1,5}`;
const SPOKEN_VALUE = String.raw`[\x60"'“*]{0,2}([^\s\x60"'”\\]{3,}?)(?=[.,;:)*]{0,3}(?:[\s\x60"'”\\]|$))`;

function spoken(nouns: string): RegExp {
  return new RegExp(String.raw`(?<![\w./-])(?:${nouns})(?=${LINK}${SPOKEN_VALUE})`, "dgi");
}

/** "the password is swordfish." names one; "the password is hashed" and "the password is too short" do not. */
function isSpokenPassword(value: string, match: RegExpExecArray): boolean {
  if (looksLikeCredential(value, true)) return true;
  const [start, end] = match.indices?.[1] ?? [0, 0];
  const lead = match.input.slice(match.index, start);
  if (!isLiteral(value) || !/(?: is| is now| to|:) [`"'“]?$/.test(lead)) return false;
  const closes = /^(?:[.,;!`"'”\r\n]|$| and\b)/.test(match.input.slice(end, end + 5));
  if (!lead.endsWith(" ")) return closes;
  return (
    / is (?:now )?$/.test(lead) && (/-.+-|[a-z][A-Z]/.test(value) || (closes && !/(?:ed|ing|ly|ble)$/.test(value)))
  );
}

const NEAR_A_PASSWORD: PatternRule[] = [
  // A browser's form: `fill("#password", "…")`.
  {
    kind: "password",
    pattern:
      /\b(?:fill|type|send_?keys)[( ]["']?[^\s,]{0,40}passw[^\s,]{0,40},? ["']([^"'\n]{1,200})["']|passw\w{0,20}["'\]/i]{1,3}\)\.(?:fill|type|send_?keys)\(["']([^"'\n]{1,200})["']/dgi,
    accept: isLiteral,
  },
  // What an installer prints: "Password for the admin user (keep it safe): …".
  {
    kind: "password",
    pattern: /\bpassword [^\n:]{1,80}: +(\S{8,100})(?= *(?:$|[\r\n]))/dgi,
    accept: (value) => isMixed(value) && looksLikeCredential(value, true) && !/[/:]|^\w+\.\w+$/.test(value),
  },
  {
    kind: "password",
    pattern: /(?:^|\s)(?:requirepass|masterauth) +["']?([^\s"']{4,200})/dg,
    accept: looksLikePassword,
  },
  { kind: "password", pattern: spoken("(?<=, )pass(?= [^\\s=<]+(?:\\s|$))"), accept: looksLikePassword },
];

const NAMING_A_PASSWORD: PatternRule[] = [
  { kind: "password", pattern: spoken("pass(?= is )"), accept: looksLikePassword },
  {
    kind: "password",
    pattern: /\bpass(?:word|phrase) (?:is|was) \\*["'`“]([^"'`”\\\n]{3,200})\\*["'`”]/dgi,
    accept: isLiteral,
  },
  { kind: "password", pattern: /\b(?:set|change|reset)-[\w-]{0,20}password (\S{5,100})/dg, accept: looksLikePassword },
  { kind: "password", pattern: spoken("password|passwd|passphrase|passcode|pw"), accept: isSpokenPassword },
];

const IN_PHRASES: PatternRule[] = [
  { kind: "token", pattern: /\bBearer +([\w.~+/=|:-]{8,})/dgi, accept: looksLikeToken },
  {
    kind: "cookie",
    pattern: /(?:\bcookie: *|(?:--cookie| -b) ["'])([\w.-]{1,80}=[^\r\n"'`\\]+)/dgi,
    accept: (value) => !/^[^=]+=[$<]/.test(value),
  },
  {
    kind: "password",
    pattern:
      /\b(?:identified (?:with \w+ )?by|(?:with|encrypted|login|user \S{1,60}) password) \\?'([^'\n]{1,200}?)\\?'/dgi,
    accept: isNoReference,
  },
  {
    kind: "password",
    pattern: /(?:auth|login)(?:=|\w{0,10})\(["'][^"'\n]{0,100}["'], ?["']([^"'\n]{1,200})["']\)/dgi,
    accept: isNoReference,
  },
  {
    kind: "password",
    pattern:
      /\b(?:use|try|with) ["'`]?([^\s"'`]{4,100})["'`]? (?:as|for) (?:(?:the|a|my|your) )?(?:\w+ )?(?:password|token|secret|key)\b/dgi,
    accept: looksLikePassword,
  },
  {
    kind: "password",
    pattern:
      /\b(?:credentials|creds|log ?in (?:with|as|is)|sign in (?:with|as))(?: are| is)?:? [\w.@<>:-]{1,80}?(?: \/ |[/:])([^\s"'`]{5,100}?)(?=[.,]?(?:[\s"'`]|$))/dgi,
    accept: looksLikePassword,
  },
  {
    kind: "token",
    pattern: spoken("token|secret|key|apikey|credential|pat"),
    accept: (value) => value.length >= 12 && /^[\w+/=.~!@#$%-]+$/.test(value) && looksLikeCredential(value, false),
  },
];

/** A long random string with no name or known prefix. Lock files' checksums are public. */
const RANDOM: PatternRule = {
  kind: "secret",
  pattern: /(?<![\w+/-])[\w+/-]{32,}={0,2}/dg,
  accept: (value) => /\d/.test(value) && !/^sha\d+-/.test(value) && looksRandom(value),
};
const RANDOM_ALPHABET = alphabetOf(/[\w+/-]/);
const RANDOM_IN_PATH: PatternRule = {
  ...RANDOM,
  pattern: /(?<![A-Za-z0-9+])(?=[A-Za-z0-9]{32})(?<!sha\d+-[\w+/]{0,90})[A-Za-z0-9]+/dg,
};

const BY_POSITION: PatternRule[] = [
  // A line of `.pgpass`.
  { kind: "password", pattern: /:(?:[56]43\d|\*):[\w*-]{1,63}:[\w.-]{1,63}:([^\s"':]{4,200})/dg, accept: isLiteral },
  // An authorisation code, or a function's key.
  { kind: "token", pattern: /[?&]code=([\w%./=-]{20,})/dg, accept: looksLikeToken },
];

export function phraseSecrets(text: string): Span[] {
  const spans = text.includes("@") ? spansOf(text, IN_URLS, "context") : [];
  if (/code=|:(?:[56]43\d|\*):/.test(text)) spans.push(...spansOf(text, BY_POSITION, "guess"));
  const hinted = NAME_HINT.test(text) || /bearer|identified|log ?in| -b /i.test(text);
  if (!hinted) return spans;
  if (/pass|pw|masterauth/i.test(text))
    spans.push(...spansOf(text, NAMING_A_PASSWORD, "context"), ...spansOf(text, NEAR_A_PASSWORD, "guess"));
  return spans.concat(spansOf(text, IN_PHRASES, "context"));
}

export function randomStrings(text: string): Span[] {
  if (!hasRun(text, RANDOM_ALPHABET, 32)) return [];
  return spansOf(text, hasRun(text, ALPHANUMERIC, 32) ? [RANDOM, RANDOM_IN_PATH] : [RANDOM], "guess");
}
