// Whether a file such as AGENTS.md already says what a line says, in whatever words.
import { share } from "../../vault-schema/tally.ts";
import { keywordsOf } from "../text/keywords.ts";

/** The share of a sentence's keywords that another must have to say the same. */
const SAME_WORDS = 0.8;
const CODE = /(`+)(.+?)\1(?!`)/g;
const BLANK = /\s*\S*<[\w:-]+>\S*/g;
const NEGATION = /\b(?:no|not|never|don['’]?t|avoid|fails?|instead)\b/i;

function codeIn(text: string): string[] {
  return [...text.matchAll(CODE)].map(([, , code = ""]) => code.replace(BLANK, "").trim());
}

/** Where a piece of code stands as whole words, so that `make test` is not found in `make test-all`. */
function placeOf(code: string, statement: string): number {
  const words = (text: string): string =>
    ` ${text.replace(/[\s`]+|[.,:;/](?=[\s`]|$)/g, " ").trim()} `.replace(/ +/g, " ");
  return words(statement.replace(BLANK, "")).indexOf(words(code));
}

function isInOrder(places: number[]): boolean {
  return places.every((place, index) => place >= (places[index - 1] ?? 0));
}

function says(statement: string, line: string): boolean {
  if (statement.includes(line)) return true;
  const isNegated = NEGATION.test(line);
  if (NEGATION.test(statement) !== isNegated) return false;
  const places = codeIn(line).map((code) => placeOf(code, statement));
  // "Use `a`, not `b`" and its opposite differ only in their order.
  if (places.includes(-1) || (isNegated && !isInOrder(places))) return false;
  if (places.length > 0 && /`\.?$/.test(line) && line.includes(": ")) return true;
  const [wanted, found] = [[...keywordsOf(line.replace(BLANK, ""))], [...keywordsOf(statement)]];
  const shared = wanted.map((word) => found.indexOf(word)).filter((place) => place >= 0);
  return share(wanted, (word) => found.includes(word)) >= SAME_WORDS && (!isNegated || isInOrder(shared));
}

/** Gives a test of a line. In doubt it says no, since a line that is told twice does less harm than one that is lost. */
export function saidIn(texts: string[]): (line: string) => boolean {
  const statements = texts.flatMap((text) => text.replace(/<!--[\s\S]*?-->/g, "").split(/[\r\n]+/));
  return (line) => statements.some((statement) => says(statement, line));
}
