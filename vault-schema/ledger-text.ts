// Text as it stands in a ledger entry. A scan writes and reads thousands of entries, so they use a subset of Markdown
// that needs no parser: escaped prose and code spans, each on its own line.

/** Control characters, line separators, direction overrides and halves of a surrogate pair. */
const UNPRINTABLE = /[\p{Cc}\p{Cs}\u2028\u2029\u202a-\u202e\u2066-\u2069\ufeff]/gu;

/** Marks that CommonMark, GitHub or Obsidian act on anywhere in a line. */
const INLINE_MARK = /[\\`*[\]<|$]|(?<![a-z\d])_|_(?![a-z\d])|&(?=[#\w])|(?<! )~|~(?!\/)|#(?!\d)|%(?=%)|=(?==)/gi;
/** A list item that begins with a word or with code is inert, and reads better as one. */
const BLOCK_MARK = /^(?!(?:-|\d{1,3}\.) [\p{L}`])(?:[>+=:-]|\d+[.)](?!\S))/u;

/** A plain code span is inert too, if it starts a word: inside one, a web address could swallow its backtick. */
const INERT_SPAN = /((?<=(?:^| )\(?)`[^`\p{Cc}\p{Cs}\u2028-\u202e\u2066-\u2069\ufeff]+`(?!`))/u;
const ESCAPE_OR_SPAN = /\\([!-/:-@[-`{-~])|&#(\d{1,5});|`[^`]+`/g;

const CODE_SPAN = /(`+)(?!`)(.+?)(?<!`)\1(?!`)/gs;

function entity(char: string): string {
  return `&#${char.charCodeAt(0)};`;
}

/** What a code span can hold: printable text on one line. */
export function oneLine(text: string): string {
  return text.replace(UNPRINTABLE, " ").trim();
}

function escapeMarks(text: string): string {
  // A web address swallows a backslash, which would leave the `<` after it to open a tag.
  const hasAddress = /:\/\/|www\./i.test(text);
  return text.replace(INLINE_MARK, (mark) => (hasAddress && mark === "<" ? entity(mark) : `\\${mark}`));
}

/** Any text as one line of Markdown that shows just that text. */
export function writeProse(text: string): string {
  return text
    .split(INERT_SPAN)
    .map((part, index) => (index % 2 === 0 ? escapeMarks(part) : part))
    .join("")
    .replace(BLOCK_MARK, (mark) => `${mark.slice(0, -1)}\\${mark.slice(-1)}`)
    .replace(UNPRINTABLE, entity)
    .replace(/^\s|\s$/g, entity);
}

export function readProse(line: string): string {
  return line.replace(ESCAPE_OR_SPAN, (span, mark?: string, code?: string) =>
    code === undefined ? (mark ?? span) : String.fromCharCode(Number(code)),
  );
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
