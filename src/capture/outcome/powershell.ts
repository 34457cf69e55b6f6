// PowerShell spreads an error over many lines, in the person's language. Their layout tells which one is the message.
import type { OutputLine } from "./signs.ts";

const RECORD_END = /^\+ FullyQualifiedErrorId\s*:/;
/** Windows PowerShell makes a record of whatever a program writes to its error stream, be it only progress. */
const ONLY_RELAYED = /NativeCommandError/;
const SOURCE = /^\S+ : /;
const LONGEST_RECORD = 8;
const LONGEST_MESSAGE = 5;

const GUTTER_HEADING = /^\p{L}+ \|$/u;
const UNDERLINE = /^\| +~+$/;

/** Version 5: `name : message`, its place, and then lines that begin with a plus. */
function foldRecord(kept: OutputLine[], end: OutputLine): void {
  const details = kept.findIndex(({ raw }, index) => index >= kept.length - LONGEST_RECORD && raw.startsWith("+ "));
  if (details < 1) return;
  kept.length = /\d:?$/.test(kept[details - 1]?.raw ?? "") && details > 1 ? details - 1 : details;
  const named = kept.findLastIndex(
    ({ raw, isError }, index) => index >= kept.length - LONGEST_MESSAGE && !isError && SOURCE.test(raw),
  );
  if (named >= 0) kept.length = named + 1;
  const { raw = "" } = kept.pop() ?? {};
  kept.push(ONLY_RELAYED.test(end.raw) ? { raw, text: raw.replace(SOURCE, "") } : { raw, text: raw, isError: true });
}

/** Version 7: its place, an excerpt behind a gutter, an underline, and then the message. */
function startOfExcerpt(kept: OutputLine[]): number {
  if (!UNDERLINE.test(kept.at(-1)?.raw ?? "")) return -1;
  return kept.findLastIndex(({ raw }, index) => index >= kept.length - LONGEST_RECORD && GUTTER_HEADING.test(raw));
}

/** Each error as one line: the first of its message. */
export function foldErrorRecords(lines: OutputLine[]): OutputLine[] {
  const kept: OutputLine[] = [];
  for (const line of lines) {
    const isInGutter = line.raw.startsWith("| ");
    const excerpt = isInGutter ? startOfExcerpt(kept) : -1;
    if (excerpt >= 0) {
      kept.length = Math.max(excerpt - 1, 0);
      kept.push({ raw: line.raw, text: line.raw.slice(2).trim(), isError: true });
    } else if (RECORD_END.test(line.raw)) foldRecord(kept, line);
    else if (!isInGutter || !kept.at(-1)?.isError) kept.push(line);
  }
  return kept;
}

/** The command line itself did not parse. An error in a script names that script's file. */
export function isParserError(output: string): boolean {
  const start = output.slice(0, 2000);
  return /ParserError\b/.test(start) && !/\.psm?1:\d/.test(start) && /~|FullyQualifiedErrorId/.test(start);
}
