// A command's output as lines, and the lines that report an error.
import { stripVTControlCharacters } from "node:util";
import { isForeignError, isForeignWarning } from "./languages.ts";
import { foldErrorRecords } from "./powershell.ts";
import { HARMLESS, type OutputLine, SIGNS, type Sign } from "./signs.ts";

/** Programs name their trouble first or last, so the middle of a huge output is not read. */
const READ_AT_EACH_END = 32 * 1024;
export const MATCHED_LENGTH = 300;
const MOST_CAUSES = 6;
/** A shorter line ended where its message did. */
const WRAPPED_AT = 60;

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
/** It names a kind or a place of error, and leaves the error to the next line. */
const ERROR_HEADING = /^(?:\S+Error|(?:! )?Error in \S+ ?):$|^[A-Z]\S* (?:\S+ ){0,2}error$/;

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

/** A message that was wrapped goes on in plain words on the next line. */
function restOfSentence(lines: OutputLine[], line: number): string {
  const [text = "", next = ""] = lines.slice(line, line + 2).map((one) => one.text.slice(0, MATCHED_LENGTH));
  const goesOn =
    text.length >= WRAPPED_AT && !/[.!?]$/.test(text) && /^[a-z]+(?: [a-z]+){3}/.test(next) && !HARMLESS.test(next);
  return goesOn && !/^(?:npm|error|fatal|make|try|run|use|see|please)\b/.test(next) ? ` ${next}` : "";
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
    errors.push({ sign, line, text: sign.continued && !next ? whole + restOfSentence(lines, line) : whole });
  }
  return errors;
}
