// A command's output as lines, and the lines that report an error.
import { stripVTControlCharacters } from "node:util";
import { CAUSE, HARMLESS, SIGNS, type Sign } from "./signs.ts";

/** Programs name their trouble first or last, so the middle of a huge output is not read. */
const READ_AT_EACH_END = 32 * 1024;
const MATCHED_LENGTH = 300;
const MAX_ERRORS = 3;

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
    /(?:\(eval\)|(?:\/\S+\/)?(?:ba|z|da)?sh):(?: eval:)?(?: line \d+:| ?\d+:)? /,
  ]
    .map(({ source }) => source)
    .join("|")})+`,
);

/** Few lines hold any of these, which spares them the table of signs. */
const SUSPECT =
  /err|fail|fatal|not |n't|no |cannot|unable|denied|invalid|illegal|missing|refused|required|unknown|unexpected|unrecog|timed out|panic|exception|traceback|conflict|reject|ignored|abort|fault|issue|offense|reformat|undefined|exit|caused|wrong|nothing|pending|modified by|mismatch|sqlstate|out of |^(?:diff in|graphql|http |gh:|ssh:|curl:|go:|rspec|accepts|a pull|e[ :]|\d+\) |[a-z]{1,5}\d{3})|\*\*|:\d+:|elifecycle|[✖✕✗✘×❌●]/i;

export interface OutputLine {
  /** As printed, trimmed. */
  raw: string;
  /** Without a runner's prefix. */
  text: string;
}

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
  return plain
    .split(/[\r\n]/)
    .map((line) => line.trim())
    .map((raw) => ({ raw, text: raw.replace(PREFIX, "").trimStart() }))
    .filter(({ text }) => text !== "");
}

export function findErrorLines(lines: OutputLine[]): ErrorLine[] {
  const errors: ErrorLine[] = [];
  for (const [line, { text }] of lines.entries()) {
    const start = text.slice(0, MATCHED_LENGTH);
    if (!SUSPECT.test(start)) continue;
    const sign = SIGNS.find(({ pattern }) => pattern.test(start));
    if (!sign || (sign.proof !== "verdict" && !sign.continued && HARMLESS.test(start))) continue;
    const next = sign.continued && text.endsWith(":") ? lines[line + 1]?.text : undefined;
    // A tool that relays a message puts the same label before each of its lines.
    const whole = next?.startsWith(text) ? next : `${text} ${next ?? ""}`.trimEnd();
    errors.push({ sign, line, text: whole });
  }
  return errors;
}

function rank({ sign, text }: ErrorLine): number {
  const isCause = sign.weight > 1 && !sign.checks && CAUSE.test(text.slice(0, MATCHED_LENGTH));
  return sign.weight + (isCause ? 1.5 : 0);
}

/** The few lines that best explain a failure, best first. With no error line, the last one that is no warning. */
export function errorsToQuote(errors: ErrorLine[], lines: OutputLine[]): string[] {
  const ranked = errors.map((error) => ({ ...error, rank: rank(error) })).sort((a, b) => b.rank - a.rank);
  const best = ranked[0];
  if (!best) {
    const usage = lines.findIndex(({ text }) => /^usage:/i.test(text));
    const said = usage < 0 ? lines : lines.slice(0, usage || 1);
    const last = said.findLast(({ text }) => /[a-z]{2}/i.test(text) && !HARMLESS.test(text.slice(0, MATCHED_LENGTH)));
    return last ? [last.text] : [];
  }
  // Twenty errors of one kind say no more than the first.
  const byShape = new Map<string, string>();
  for (const { text, rank } of ranked) {
    if (byShape.size === MAX_ERRORS || (byShape.size > 0 && rank < 3)) break;
    const shape = text.slice(0, MATCHED_LENGTH).replace(/\S*[/\\]\S*|\d+/g, "");
    const isRepeated = [...byShape.values()].some((kept) => kept.includes(text) || text.includes(kept));
    if (!isRepeated && !byShape.has(shape)) byShape.set(shape, text);
  }
  return [...byShape.values()];
}
