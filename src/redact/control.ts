// biome-ignore-all lint/suspicious/noControlCharactersInRegex: finding them is this file's job.

/** Title and hyperlink strings, colour and cursor sequences, and two-character escapes. */
const ESCAPES = /\x1b[\]PX^_][^\x07\x1b\n]*(?:\x07|\x1b\\)|(?:\x1b\[|\x9b)[0-?]*[ -/]*[@-~]|\x1b[ -/]*[0-~]/g;

/**
 * Controls other than tab and newline, bidirectional marks, zero-width spaces, noncharacters, and the tag
 * characters that hide text from people and not from models. Joiners stay: emoji and several scripts need them.
 */
const INVISIBLE =
  /[\x00-\x08\x0b-\x1f\x7f-\x9f\xad\u061c\u200b\u200e\u200f\u2028-\u202e\u2060-\u2069\ufdd0-\ufdef\ufeff\u{e0000}-\u{e007f}]/gu;

/** Text that shows on a terminal or a page as what it is. Every kind of line break becomes `\n`. */
export function stripControl(text: string): string {
  if (text === "" || text.search(INVISIBLE) === -1) return text;
  return text
    .replace(ESCAPES, "")
    .replace(/\r\n?|[\u2028\u2029]/g, "\n")
    .replace(INVISIBLE, "");
}
