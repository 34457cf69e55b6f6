// The words of PowerShell: quotes, here-strings, escapes, and the code that brackets hold.
import { showPlaceholders } from "../placeholders.ts";
import type { ShellWord } from "../simple-command.ts";
import type { ShellNode } from "../tree.ts";
import { posixSpelling } from "./names.ts";

export interface Cursor {
  source: string;
  at: number;
  parsed: boolean;
  /** Reads statements up to the closing bracket, and that. */
  readBlock(close: string): ShellNode;
}

export interface Word extends ShellWord {
  /** The code in its brackets. */
  nested: ShellNode[];
  /** The .NET methods that it calls. */
  methods: string[];
}

/** Moves past `pattern`, which is sticky, if it stands next. */
export function take(cursor: Cursor, pattern: RegExp): RegExpExecArray | undefined {
  pattern.lastIndex = cursor.at;
  const match = pattern.exec(cursor.source) ?? undefined;
  if (match) cursor.at = pattern.lastIndex;
  return match;
}

const ESCAPES: Record<string, string> = { n: "\n", r: "\r", t: "\t" };
const LITERAL_HERE_STRING = /@'[ \t]*\n(?:(.*?)\n)??'@/sy;
const LITERAL_STRING = /'((?:[^']|'')*)'/y;

/** The text up to `end`, in which escapes and `$(…)` count. */
function readExpanding(cursor: Cursor, end: RegExp, word: Word): string {
  let text = "";
  while (!take(cursor, end)) {
    const start = cursor.at;
    if (take(cursor, /\$\(/y)) {
      word.nested.push(cursor.readBlock(")"));
      text += cursor.source.slice(start, cursor.at);
      continue;
    }
    const [piece, escaped] = take(cursor, /`(.)|""|[^`"$\n]+|./sy) ?? [];
    if (piece === undefined) {
      cursor.parsed = false;
      break;
    }
    text += escaped ? (ESCAPES[escaped] ?? escaped) : piece.replace('""', '"');
  }
  return text;
}

function readBrackets(cursor: Cursor, opening: string, word: Word): string {
  const start = cursor.at - opening.length;
  const before = cursor.source.slice(Math.max(start - 80, 0), start);
  const code = cursor.readBlock(opening.endsWith("(") ? ")" : "}");
  // An attribute, as in `[Parameter(Mandatory)]`, holds no code.
  if (!/\[\w+$/.test(before)) word.nested.push(code);
  const method = opening === "(" ? /(?:\.|::)(\w+)$/.exec(before)?.[1] : undefined;
  if (method) word.methods.push(method);
  const text = cursor.source.slice(start, cursor.at);
  return word.value === "" && opening === "(" ? `$${text}` : text;
}

/** The value of the next piece of a word; undefined where the word ends. */
function readPiece(cursor: Cursor, word: Word, isName: boolean): string | undefined {
  const here = take(cursor, LITERAL_HERE_STRING);
  if (here) return here[1] ?? "";
  if (take(cursor, /@"[ \t]*(?=\n)/y)) return readExpanding(cursor, /\n"@/y, word).slice(1);
  if (take(cursor, /"/y)) return readExpanding(cursor, /"(?!")/y, word);
  const literal = take(cursor, LITERAL_STRING);
  if (literal) return literal[1]?.replaceAll("''", "'");
  const [plain, escaped] = take(cursor, /`([^\n])|\$\{[^}\n]*\}|[^\s;|&<>(){}'"`$@]+|[$@](?![({])/y) ?? [];
  if (plain !== undefined) return escaped ?? plain;
  const opening = isName ? undefined : take(cursor, /[$@]?[({]/y)?.[0];
  return opening && readBrackets(cursor, opening, word);
}

/** A command's name ends at a bracket, as in `%{ … }`. Any other word takes it in. */
export function readWord(cursor: Cursor, isName = false): Word | undefined {
  const start = cursor.at;
  const word: Word = { raw: "", value: "", nested: [], methods: [] };
  for (let piece = readPiece(cursor, word, isName); piece !== undefined; piece = readPiece(cursor, word, isName))
    word.value += piece;
  if (cursor.at === start) return undefined;
  word.raw = showPlaceholders(cursor.source.slice(start, cursor.at));
  word.value = posixSpelling(showPlaceholders(word.value));
  return word;
}

/** Spaces, comments, and a backtick that continues the line. */
export function skipSpace(cursor: Cursor): void {
  take(cursor, /(?:[^\S\n]+|`\n|<#.*?#>|#[^\n]*)*/sy);
}
