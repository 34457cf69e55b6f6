import type { WindowsShell } from "../../../vault-schema/episode.ts";
import { hasRole, rowsOf } from "../../tools/index.ts";
import { programName, type ShellWord } from "./simple-command.ts";

export const TEXT = '"<text>"';
export const SCRIPT = '"<script>"';

const LONGEST_PROSE = 160;
const LONGEST_WORD = 300;
const LONGEST_QUERY = 450;
const LONGEST_SUBJECT = 100;
const LONGEST_LINE = 600;

const INLINE_SCRIPTS = rowsOf("inlineScripts");

/** Few commands hold one, which spares the rest a look at each word. */
const SCRIPT_OPTION = new RegExp(INLINE_SCRIPTS.map(([, { source }]) => source).join("|"), "i");

export function isInterpreter(program: string): boolean {
  return hasRole(program, "shell") || INLINE_SCRIPTS.some(([name]) => name.test(program));
}

/** Where an inline script stands in `argv`, also behind a runner such as `uv run`; -1 if there is none. */
export function inlineScriptIndex(argv: string[]): number {
  if (!argv.some((word) => SCRIPT_OPTION.test(word))) return -1;
  let option: RegExp | undefined;
  for (let index = 0; index < argv.length - 1; index++) {
    const word = argv[index] ?? "";
    if (option?.test(word)) return index + 1;
    if (word.startsWith("-")) continue;
    // After `-m pytest` or a script's file, `-c` is an option of that program.
    if (argv[index - 1] === "-m" || /\.(?:py|[cm]?[jt]s|rb|pl|php)$|^(?:run|test|x)$/.test(word)) option = undefined;
    else option = INLINE_SCRIPTS.find(([name]) => name.test(programName(word)))?.[1] ?? option;
  }
  return -1;
}

/** R has no task runner: `devtools::test()` is how its tests are run. Such a script is a command, and is kept. */
const ONLY_CALLS = /^(?:[\w.]+::[\w.]+\([^()\n]{0,80}\); ?){0,2}([\w.]+::[\w.]+)\([^()\n]{0,80}\)$/;

/** The function that an inline script calls last, if all that it does is to call a package's functions. */
export function functionCalledBy(argv: string[], script = inlineScriptIndex(argv)): string | undefined {
  return script < 0 ? undefined : ONLY_CALLS.exec(argv[script] ?? "")?.[1];
}

/** What stands in the text for a heredoc. */
export function inputPlaceholder(argv: string[]): string {
  return argv.map(programName).some((name) => isInterpreter(name) || hasRole(name, "database") || name === "ssh")
    ? SCRIPT
    : TEXT;
}

function fitsOnLine(raw: string): boolean {
  if (raw.length > LONGEST_PROSE && (raw.length > LONGEST_WORD || raw.includes(" "))) return false;
  return !/[\r\n]/.test(raw);
}

/** Replaces a word by a placeholder, keeping the `--option=` or `NAME=` before its value. */
export function elide(word: ShellWord, placeholder: string): ShellWord {
  const name = /^(?:--?|\$env:)?[A-Za-z_][\w.-]{0,60}=/.exec(word.raw)?.[0] ?? "";
  return { raw: name + placeholder, value: word.value };
}

/** A GraphQL query says which call a step is, and means the same on one line, unless it has a comment or a block of text. */
function queryOnOneLine({ raw }: ShellWord): string | undefined {
  const line = /^["']?query=["']?\s*(?:query\b|mutation\b|\{)/.test(raw) ? raw.replace(/\s+/g, " ") : "";
  return line && line.length <= LONGEST_QUERY && !/#|"""|\\\s/.test(line) ? line : undefined;
}

export function shorten(word: ShellWord): ShellWord {
  return fitsOnLine(word.raw) ? word : elide(word, TEXT);
}

/** A message's first line, quoted. It is kept whole or not at all, since a cut could hide a secret from redaction. */
function subjectOf(message: string, shell: WindowsShell | undefined): string {
  const body = message.replace(/^\$\(\s*cat\s*<<[^\n]*\n/, "").trimStart();
  const subject = (body.split(/[\r\n]/, 1)[0] ?? "").trim();
  if (subject === "" || subject.length > LONGEST_SUBJECT || subject.includes("$(")) return TEXT;
  return `"${shell ? subject.replace(/["$`]/g, "`$&") : subject.replace(/["$`\\]/g, "\\$&")}"`;
}

/** The words with inline scripts, and whatever would not fit on a line, replaced by placeholders. */
export function shortenWords(words: ShellWord[], argv: string[], shell?: WindowsShell): ShellWord[] {
  const inline = inlineScriptIndex(argv);
  const script = functionCalledBy(argv, inline) ? -1 : inline;
  const program = programName(argv[0] ?? "");
  return words.map((word, index) => {
    if (index === script) return { raw: SCRIPT, value: word.value };
    if (fitsOnLine(word.raw)) return word;
    const query = queryOnOneLine(word);
    if (query) return { raw: query, value: word.value };
    const previous = argv[index - 1] ?? "";
    if ((hasRole(program, "versionControl") || program === "gt") && /^(?:-[a-z]{0,3}m|--message)$/.test(previous)) {
      return elide(word, subjectOf(word.value, shell));
    }
    return elide(word, index > 0 ? inputPlaceholder(argv.slice(0, Math.min(index, 8))) : TEXT);
  });
}

/** Joins words into a line. Past its limit operands collapse and options stay, since they decide the risk. */
export function lineOf(words: ShellWord[]): string {
  let line = "";
  for (const { raw } of words) {
    const room = raw.startsWith("-") ? 2 * LONGEST_LINE : LONGEST_LINE;
    if (line.length + raw.length <= room) line += line === "" ? raw : ` ${raw}`;
    else if (!line.endsWith(" <more>")) line += " <more>";
  }
  return line;
}
