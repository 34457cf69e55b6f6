// Text as it stands in a ledger entry. A scan writes and reads thousands of entries, so they use a subset of Markdown
// that needs no parser: escaped prose and code spans, each on its own line.

/** Control characters, line separators, direction overrides and halves of a surrogate pair. */
const UNPRINTABLE = /[\p{Cc}\p{Cs}\u2028\u2029\u202a-\u202e\u2066-\u2069\ufeff]/gu;

/** Marks that CommonMark, GitHub or Obsidian act on anywhere in a line. */
const INLINE_MARK = /[\\`*[\]<|$]|(?<![a-z\d])_|_(?![a-z\d])|&(?=[#\w])|~(?!\/)|#(?!\d)|%(?=%)|=(?==)/gi;
const BLOCK_MARK = /^(?:[>+=:-]|\d+[.)](?!\S))/;
const ESCAPE = /\\([!-/:-@[-`{-~])|&#(\d{1,5});/g;

const CODE_SPAN = /(`+)(?!`)(.+?)(?<!`)\1(?!`)/gs;

function entity(char: string): string {
  return `&#${char.charCodeAt(0)};`;
}

/** What a code span can hold: printable text on one line. */
export function oneLine(text: string): string {
  return text.replace(UNPRINTABLE, " ").trim();
}

/** Any text as one line of Markdown that shows just that text. */
export function writeProse(text: string): string {
  return text
    .replace(INLINE_MARK, "\\$&")
    .replace(BLOCK_MARK, (mark) => `${mark.slice(0, -1)}\\${mark.slice(-1)}`)
    .replace(UNPRINTABLE, entity)
    .replace(/^\s|\s$/g, entity);
}

export function readProse(line: string): string {
  return line.replace(ESCAPE, (_, mark?: string, code?: string) => mark ?? String.fromCharCode(Number(code)));
}

export function writeQuote(text: string): string {
  return text
    .split("\n")
    .map((line) => (line === "" ? ">" : `> ${writeProse(line)}`))
    .join("\n");
}

export function readQuote(lines: string[]): string {
  return lines.map((line) => readProse(line.replace(/^> ?/, ""))).join("\n");
}

export function writeCode(text: string): string {
  const line = oneLine(text) || " ";
  if (!line.includes("`")) return `\`${line}\``;
  const longestRun = (line.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 0);
  const fence = "`".repeat(longestRun + 1);
  return `${fence} ${line} ${fence}`;
}

/** The code spans of a line, and its own words with a `§` where each span stood. */
export function readCodes(line: string): { words: string; codes: string[] } {
  const codes: string[] = [];
  const words = line.replace(CODE_SPAN, (_, _fence: string, code: string) => {
    codes.push(code.trim());
    return "§";
  });
  return { words, codes };
}
