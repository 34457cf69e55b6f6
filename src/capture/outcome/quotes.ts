// The lines of a failure's output that the ledger keeps.
import { hasShapeOfError, isForeign, isForeignWarning } from "./languages.ts";
import { type ErrorLine, MATCHED_LENGTH } from "./output.ts";
import { CAUSE, FINDS_NOTHING, HARMLESS, type OutputLine, REFUSES } from "./signs.ts";

const MAX_ERRORS = 3;
/** A program's reason stands among its last lines. */
export const CLOSING_LINES = 4;
/** A program that stops at once gives its reason first, and then advice. */
export const FEW_LINES = 10;
const NAMES_FAILED_TEST = /^(?:\W{0,4}fail(?:ed|ure)?\b|not ok |● )/i;
/** A sentence, as against a line of code or a path. */
const PROSE = /^\W{0,3}\p{L}[^\s=;{}]* (?:[^=;{}]*? )??\p{L}{2,} \p{L}{2,}[^=;{}]*$/u;
/** A count, or a heading. */
const TALLY = /(?:^| )\d+ \w|:$/;

function rank({ sign, text }: ErrorLine): number {
  const isCause = sign.weight > 1 && !sign.checks && CAUSE.test(text.slice(0, MATCHED_LENGTH));
  return sign.weight + (isCause ? 1.5 : 0);
}

/** For output in which no sign is known: a plain refusal, or else its last words, a line near them that is shaped like an error, and the first of few. */
function closingWords(lines: OutputLine[]): string[] {
  const refuses = ({ text }: OutputLine): boolean =>
    [REFUSES, FINDS_NOTHING].some((pattern) => pattern.test(text.slice(0, MATCHED_LENGTH)));
  const refusal = lines.length <= FEW_LINES && lines.find(refuses);
  if (refusal) return [refusal.text];
  const usage = lines.findIndex(({ text }) => /^usage:/i.test(text));
  const isSaid = (text: string): boolean => /\p{L}{2}/u.test(text) && !HARMLESS.test(text) && !isForeignWarning(text);
  const said = (usage < 0 ? lines : lines.slice(0, usage || 1)).map(({ text }) => text);
  const end = said.findLastIndex((text) => isSaid(text.slice(0, MATCHED_LENGTH)));
  const closing = said.slice(Math.max(end + 1 - CLOSING_LINES, 0), end + 1);
  const shaped = closing.findLast((text) => hasShapeOfError(text) && isSaid(text.slice(0, MATCHED_LENGTH)));
  // In English, a line that no sign fits is seldom the error.
  const both = closing.some(isForeign) ? [shaped, said[end]] : [said[end], shaped];
  const opening =
    said.length <= FEW_LINES
      ? said.find((text) => PROSE.test(text.slice(0, MATCHED_LENGTH)) && isSaid(text))
      : undefined;
  return [...new Set([...both, opening])].filter((text) => text !== undefined);
}

/** The sentence under a line that only says what failed, such as a test's name. It may be wrapped. */
function sentenceAfter(lines: OutputLine[], name: number): string | undefined {
  const [first = "", second = ""] = lines.slice(name + 1, name + 3).map(({ text }) => text);
  const sentence =
    /[^.:!]$/.test(first) && /^[a-z]+ [a-z]/.test(second) && !HARMLESS.test(second) ? `${first} ${second}` : first;
  const start = sentence.slice(0, MATCHED_LENGTH);
  return PROSE.test(start) && !HARMLESS.test(start) && !NAMES_FAILED_TEST.test(start) ? sentence : undefined;
}

/** The few lines that best explain a failure, best first. */
export function errorsToQuote(errors: ErrorLine[], lines: OutputLine[]): string[] {
  const ranked = errors.map((error) => ({ ...error, rank: rank(error) })).sort((a, b) => b.rank - a.rank);
  const best = ranked[0];
  if (!best) return closingWords(lines);
  // A runner sums up after a program that gave its reason in words that no sign fits, or in another language.
  const before = best.rank < 2 ? closingWords(lines.slice(0, best.line)) : [];
  const reason = best.line <= CLOSING_LINES ? before.filter((text) => !TALLY.test(text)) : before.filter(isForeign);
  if (reason.length > 0) return [...reason, best.text];
  const after = best.rank < 2 && best.line === 0 ? sentenceAfter(lines, 0) : undefined;
  if (after) return [after, best.text];
  // Twenty errors of one kind say no more than the first.
  const byShape = new Map<string, string>();
  for (const { text, rank } of ranked) {
    if (byShape.size === MAX_ERRORS || (byShape.size > 0 && rank < 3)) break;
    const shape = text.slice(0, MATCHED_LENGTH).replace(/\S*[/\\]\S*|\d+/g, "");
    const isRepeated = [...byShape.values()].some((kept) => kept.includes(text) || text.includes(kept));
    if (!isRepeated && !byShape.has(shape)) byShape.set(shape, text);
  }
  const quoted = [...byShape.values()];
  const onlyNameTests = quoted.every((text) => NAMES_FAILED_TEST.test(text));
  const why = onlyNameTests ? errors.map(({ line }) => sentenceAfter(lines, line)).find(Boolean) : undefined;
  return why ? [why, ...quoted].slice(0, MAX_ERRORS) : quoted;
}
