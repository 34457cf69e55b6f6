// A command's output as lines, and the lines that report an error.
import { stripVTControlCharacters } from "node:util";
import { hasShapeOfError, isForeign, isForeignError, isForeignWarning } from "./languages.ts";
import { foldErrorRecords } from "./powershell.ts";
import { CAUSE, HARMLESS, type OutputLine, SIGNS, type Sign } from "./signs.ts";

/** Programs name their trouble first or last, so the middle of a huge output is not read. */
const READ_AT_EACH_END = 32 * 1024;
export const MATCHED_LENGTH = 300;
const MAX_ERRORS = 3;
const MOST_CAUSES = 6;

/** The word before the number is "line" in any language. */
const SHELL = /(?:\(eval\)|(?:\/\S+\/)?(?:ba|z|da)?sh):(?: eval:)?(?: [^\s:]{1,8} ?\d+ ?[^\s:]? ?:| ?\d+:)? /;
/** What a shell says of a name, or PowerShell of a cmdlet, is an error in any language. */
const SHELL_COMPLAINS = new RegExp(`^${SHELL.source}(?!.*setlocale)[^\\s:]+ ?: `);
/** A script's own shell names the line, and a tool for files what it could not do, each before the system's reason. */
const SYSTEM_COMPLAINS =
  /^(?:\S+\.sh: [^\s:]{1,8} \d+ ?: (?!.*setlocale)[^\s:]+|(?:cp|mv|rm|ln|mkdir|rmdir|touch|chmod|chown): [^:：]*['`’»“”][^:：]*) ?(?:: |：)/;
const CMDLET_COMPLAINS =
  /^(?:Get|Set|New|Remove|Copy|Move|Rename|Invoke|Import|Start|Stop|Test|Write|Expand|Compress|Install)-(?!Cookie)[A-Z][A-Za-z]+: /;
const IN_ANY_LANGUAGE: Sign = { weight: 4, proof: "error", pattern: /^/ };
/** A program's reason stands among its last lines. */
export const CLOSING_LINES = 4;
/** A program that stops at once gives its reason first, and then advice. */
const FEW_LINES = 6;
/** It names a kind or a place of error, and leaves the error to the next line. */
const ERROR_HEADING = /^(?:\S+Error|(?:! )?Error in \S+ ?):$|^[A-Z]\S* (?:\S+ ){0,2}error$/;
const NAMES_FAILED_TEST = /^(?:\W{0,4}fail(?:ed|ure)?\b|not ok |● )/i;
/** A sentence, as against a line of code or a path. */
const PROSE = /^\W{0,3}\p{L}[^\s=;{}]* (?:[^=;{}]*? )??\p{L}{2,} \p{L}{2,}[^=;{}]*$/u;
/** A count, or a heading. */
const TALLY = /(?:^| )\d+ \w|:$/;

/** What task runners, containers and shells put before the lines of the programs they run. */
const PREFIX = new RegExp(
  `^(?:${[
    /[@\w./-]+:[a-z][\w:-]*:(?: |$)/, // turbo
    /@?[\w.-]+\/[\w./-]+ [a-z][\w:-]*: /, // workspaces of pnpm and bun
    /\[(?!error\]|warn|info\]|debug\])[a-z\d@][\w:@/.-]*\] /, // mise, concurrently
    /[\w.-]+[-_]\d+ +\| /, // docker compose
    /#\d+ [\d.]+ /, // docker build
    /\[?\d{4}-\d\d-\d\d[T ][\d:.,]+Z?\]? |\d\d:\d\d:\d\d /,
    /remote: /,
    /│ (?=Error: )/, // terraform
    SHELL,
  ]
    .map(({ source }) => source)
    .join("|")})+`,
);

/** Few lines hold any of these, which spares them the table of signs. */
const SUSPECT =
  /err|fail|fatal|not |n't|no |cannot|unable|denied|invalid|illegal|missing|refused|required|unknown|unexpected|unrecog|timed out|panic|exception|traceback|conflict|reject|ignored|abort|fault|issue|offense|reformat|undefined|exit|caused|wrong|nothing|pending|modified by|mismatch|sqlstate|out of |^(?:diff in|graphql|http |gh:|ssh:|curl:|go:|rspec|accepts|a pull|e[ :]|\d+\) |[a-z]{1,5}\d{3})|\*\*|:\d+:| sc\d{4}|elifecycle|[✖✕✗✘×❌●]/i;

export interface ErrorLine {
  sign: Sign;
  text: string;
  /** Its index among the output's lines. */
  line: number;
}

function withoutMiddle(output: string): string {
  if (output.length <= 2 * READ_AT_EACH_END) return output;
  // Only whole lines, since half a secret is not recognised as one.
  const head = output.slice(0, output.lastIndexOf("\n", READ_AT_EACH_END) + 1);
  const tailStart = output.indexOf("\n", output.length - READ_AT_EACH_END);
  return tailStart < 0 ? head : head + output.slice(tailStart);
}

export function outputLines(output: string): OutputLine[] {
  const text = withoutMiddle(output);
  const plain = text.includes("\u001b") ? stripVTControlCharacters(text) : text;
  const lines = plain
    .split(/[\r\n]/)
    .map((line) => line.trim())
    .map((raw) => ({ raw, text: raw.replace(PREFIX, "").trimStart() }))
    .filter(({ text }) => text !== "");
  return plain.includes("FullyQualifiedErrorId") || plain.includes(" ~") ? foldErrorRecords(lines) : lines;
}

function signOf({ raw, isError }: OutputLine, start: string): Sign | undefined {
  const sign = SUSPECT.test(start) ? SIGNS.find(({ pattern }) => pattern.test(start)) : undefined;
  if (sign && sign.proof !== "hint") return sign;
  const isComplaint =
    (SHELL_COMPLAINS.test(raw) ||
      SYSTEM_COMPLAINS.test(raw.slice(0, MATCHED_LENGTH)) ||
      CMDLET_COMPLAINS.test(start)) &&
    !isForeignWarning(start);
  return isError || isComplaint || isForeignError(start) ? IN_ANY_LANGUAGE : sign;
}

/** The line after a heading and any further ones, or the innermost of the causes that are listed there, each behind a `>`. */
function reasonAfter(lines: OutputLine[], heading: number): string | undefined {
  const goesOn = (at: number): boolean =>
    lines[at + 1]?.text.startsWith("> ") || (ERROR_HEADING.test(lines[at]?.text ?? "") && at + 1 < lines.length);
  let at = heading + 1;
  while (goesOn(at) && at < heading + MOST_CAUSES) at++;
  return lines[at]?.text.replace(/^> /, "");
}

export function findErrorLines(lines: OutputLine[]): ErrorLine[] {
  const errors: ErrorLine[] = [];
  for (const [line, printed] of lines.entries()) {
    const { text } = printed;
    const start = text.slice(0, MATCHED_LENGTH);
    const sign = signOf(printed, start);
    if (!sign || (sign.proof !== "verdict" && !sign.continued && HARMLESS.test(start))) continue;
    const isHeading = sign.continued ? /(?::|^\w+ Error)$/.test(text) : ERROR_HEADING.test(text);
    const next = isHeading ? reasonAfter(lines, line) : undefined;
    // A tool that relays a message puts the same label before each of its lines.
    const whole = next?.startsWith(text) ? next : next ? `${text.replace(/:?$/, ":")} ${next}` : text;
    errors.push({ sign, line, text: whole });
  }
  return errors;
}

function rank({ sign, text }: ErrorLine): number {
  const isCause = sign.weight > 1 && !sign.checks && CAUSE.test(text.slice(0, MATCHED_LENGTH));
  return sign.weight + (isCause ? 1.5 : 0);
}

/** For output in which no sign is known: its last words, a line near them that is shaped like an error, and the first of few. */
function closingWords(lines: OutputLine[]): string[] {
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
