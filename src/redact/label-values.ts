// Whether a word near a label is the secret that it announces, or only talk about it.
import { names } from "../text/word-list.ts";
import type { LabelKind } from "./labels.ts";
import { looksChosen } from "./possible-passwords.ts";
import { isAboutSecret } from "./secret-names.ts";
import type { SecretKind, Span } from "./span.ts";
import { isCode, isLiteral, looksRandom } from "./values.ts";

const KINDS: Record<LabelKind, SecretKind> = { password: "password", key: "key", code: "secret", phrase: "secret" };

export function spanFor(kind: LabelKind, start: number, end: number): Span {
  return { kind: KINDS[kind], start, end, evidence: "guess" };
}

/** Words that hold a sentence together. A passphrase or a wallet's words seldom has any. */
const GRAMMAR =
  names(`a an the and or but if so as at by in on of to for from with without into via per is are was were be been being has have
  had do does did can cannot could will would should must may might not no it its this that these those which what when where
  how why who we you they i he she our your their there then than also only just please now too very all any each both`);

/** What is said of a secret, or is named after one: "the password is missing", "password reset", "es incorrecta". */
const TALK =
  names(`form forms input inputs box screen dialog modal flow link button hash hashes strength rules rule auth authentication login
  logins reset resets change changes recovery protection support check checks test tests logic handling storage validation
  verification confirmation entry option options flag parameter argument value values column table mode grant lost leak visible
  made read written built broken stale old new fixed random unique sensitive public private case somewhere elsewhere above below
  inside never always already again instead first work works fails needs requires contains match matches uses use add remove see
  min minimum maximum enter varchar nullable redacted todo tbd n/a na falsch ungültig leer abgelaufen nicht zu incorrecta
  incorrecto incorreta inválida errada obligatoria obrigatória demasiado muy muito trop pas invalide неверный не sbagliata
  obligatoire whatever something bug issue`);

export function isGrammar(word: string): boolean {
  return GRAMMAR.has(word.toLowerCase());
}

/** Whether a word that stands in a secret's very place is something else. */
export function isTalk(word: string): boolean {
  const lower = word.toLowerCase();
  if (
    !isLiteral(word) ||
    isCode(word) ||
    !/[\p{L}\p{N}]/u.test(word) ||
    /^[-<{[$]|^[A-Z]\w+<[A-Z]|^\w+:\/\//.test(word)
  )
    return true;
  return GRAMMAR.has(lower) || TALK.has(lower) || isAboutSecret(lower);
}

/** In "the password form" the label only says which form is meant. */
export function qualifiesNoun(text: string, labelEnd: number): boolean {
  const next = /^ ([a-z]+)\b/.exec(text.slice(labelEnd, labelEnd + 30))?.[1];
  return next !== undefined && next !== "enter" && isTalk(next) && !isGrammar(next);
}

const NAME_IN_PARTS = /^[A-Za-z]+\d{0,4}(?:[_.-](?:[A-Za-z]+\d{0,2}|\d{1,4}))+$/;
const LICENCE_KEY = /^[A-Z\d]{4,6}(?:-[A-Z\d]{4,6}){2,}$/;

/** A string that a machine made: letters and digits that keep changing places. */
export function looksGenerated(word: string, shortest: number): boolean {
  if (word.length < shortest || !/^[\w+/.~-]+=*$/.test(word) || !isLiteral(word)) return false;
  // Base 32, as the seeds of one-time codes are written, has few digits.
  if (/^[A-Z2-7]{16,}=*$/.test(word)) return /\d/.test(word);
  if (LICENCE_KEY.test(word)) return /\d/.test(word) && /[A-Z]/.test(word);
  if (NAME_IN_PARTS.test(word) || /^v?\d+[.-]\d+[.-]|^sha\d+-|\.\w{1,5}$|\/[a-z.-]{4,}\//.test(word)) return false;
  return (word.match(/[A-Za-z]\d|\d[A-Za-z]/g)?.length ?? 0) >= (word.length < 16 ? 3 : 4) || looksRandom(word);
}

/** Whether a word is the label's secret by its look, though other words stand between the two. */
export function looksThePart(kind: LabelKind, word: string): boolean {
  if (kind === "password")
    return (
      looksChosen(word) ||
      looksGenerated(word, 16) ||
      (/^[a-z]{3}\d{3,}$/.test(word) && !/^(?:sha|aes|rsa|rfc)/.test(word))
    );
  if (kind === "key") return looksGenerated(word, 16);
  if (kind === "phrase") return false;
  const isGrouped = /^[A-Za-z\d]{3,6}(?:-[A-Za-z\d]{3,6})+$/.test(word) && /\d[A-Za-z]|[A-Za-z]\d|^[\d-]+$/.test(word);
  return /^\d{4,20}$/.test(word) || isGrouped || looksGenerated(word, 13);
}

/** Whether what stands in a secret's very place, such as its cell in a table, may be the secret. */
export function fillsThePlace(kind: LabelKind, value: string): boolean {
  const [first = ""] = value.split(" ", 1);
  if (isTalk(first)) return false;
  if (kind === "key") return looksGenerated(first, 8) || looksChosen(first) || /^[a-z]+\d{3,}[a-z]+$/i.test(first);
  if (kind === "code") return /^[\d -]{3,}$/.test(value) || /^(?=.*\d)[A-Za-z\d -]{6,40}$/.test(value);
  return value.length >= 3 && (kind === "password" || value.split(/[ ,]+/).length >= 3);
}

/** Whether the number that ends here has a unit. */
export function measuresSomething(text: string, end: number): boolean {
  return /^ ?(?:ms|s|seconds?|times|tests?|lines?|bytes?|bits?|chars?|characters|digits|px|users|rows|tokens)\b/.test(
    text.slice(end, end + 12),
  );
}
