// Which of a passage's words and code are commands.
import type { Passage } from "../../vault-schema/passages.ts";
import { isNewFilePattern } from "../steps/files.ts";
import { isWellKnown, looksLikeCommand, shellOf } from "../steps/index.ts";
import { isHarmful } from "../steps/looks-like-command.ts";
import { FUNCTION_WORDS, ROUTINE_WORDS } from "../text/everyday.ts";

const SHELL_LANGUAGES =
  /^(|sh|bash|zsh|shell|console|terminal|shell-?session|fish|powershell|pwsh|ps1?|cmd|bat|batch)$/i;
const TRAILING_PUNCTUATION = /[.:]$/;
const NESTED_BLOCK = /\n\s*(?:[-*+] |\n)/;
const CODE_SPAN = "(?<ticks>`+)(?<code>(?:(?!\\k<ticks>).)+)\\k<ticks>";
const AFTER_LABEL = new RegExp(`:\\s+${CODE_SPAN}(?: \\([^()]*\\))?$`);
const OPENS_WITH_RUN = new RegExp(`^Run ${CODE_SPAN}`);
const ENDS_WITH_RUN = new RegExp(`\\b[Rr]un\\s+${CODE_SPAN}$`);

/** A sentence that merely begins with a program's name seldom parses. */
function isCommand(text: string): boolean {
  return looksLikeCommand(text) && shellOf(text).parsed;
}

/** "run make gen" runs no `run`, and "use a branch" no `a`. */
function beginsWithProgram(text: string): boolean {
  const [first = ""] = text.toLowerCase().split(" ", 1);
  return isWellKnown(first) || !(FUNCTION_WORDS.has(first) || ROUTINE_WORDS.has(first.replace(/s$/, "")));
}

/** A person may type a command with no backticks, after at most a few words: "Then run: git push". */
function commandsInProse(prose: string): string[] {
  return prose.split("\n").flatMap((line) => {
    const starts = [...line.matchAll(/^\s*(?:(?:run|execute) +)?|: +|\b(?:run|then|execute|use|with) +/gi)];
    const tails = starts.slice(0, 8).map(({ index, 0: lead }) => line.slice(index + lead.length));
    const commands = tails.map((tail) => tail.trim().replace(TRAILING_PUNCTUATION, "")).filter(isCommand);
    // Words that may hide a risk are judged however they begin.
    return commands.find(beginsWithProgram) ?? commands.find(isHarmful) ?? [];
  });
}

/** In a block that shows a prompt sign, the other lines are output. */
function withoutPrompts(block: string): string {
  return /^\$ /m.test(block) ? (block.match(/(?<=^\$ )(?:.*\\\n)*.*/gm) ?? []).join("\n") : block;
}

export function warnsAgainst(sentence: string): boolean {
  return /^\W*(?:never|do not|don't|avoid)\b/i.test(sentence);
}

/**
 * The code that a step's words lead up to: "Label: `x`" or "Run `x`". It is a command however it reads, since a
 * project's own tool may be one word, or take a sentence as its arguments.
 */
export function announcedCommand({ role, markdown, prose, code }: Passage): string | undefined {
  if (role !== "procedure" || /\bMCP\b/.test(prose)) return undefined;
  const [opening = ""] = markdown.split(NESTED_BLOCK);
  const afterRun = warnsAgainst(prose) ? null : (OPENS_WITH_RUN.exec(opening) ?? ENDS_WITH_RUN.exec(opening));
  const text = (AFTER_LABEL.exec(opening) ?? afterRun)?.groups?.code?.trim();
  // Mining words a file to add in the same way.
  if (text === undefined || isNewFilePattern(text)) return undefined;
  return code.find((snippet) => snippet.lang === undefined && snippet.text === text)?.text;
}

export function commandsIn(passage: Passage): string[] {
  if (passage.code.length === 0) return commandsInProse(passage.prose);
  const found = passage.code.flatMap(({ text, lang }) => {
    if (lang === undefined) return looksLikeCommand(text) ? text : [];
    return SHELL_LANGUAGES.test(lang) ? withoutPrompts(text) : [];
  });
  const announced = announcedCommand(passage);
  // After a command, a further sentence may quote its output.
  const isOutput = found.length > 0 && /\.\s+\S/.test(passage.prose);
  return announced === undefined || isOutput || found.includes(announced) ? found : [...found, announced];
}

/**
 * The commands of a long manual, whose unlabelled blocks and inline code also hold diagrams, lists and names. Outside
 * the blocks that are labelled as shell, a command needs an option, or a program that is well known or that they run.
 */
export function evidentCommands({ passages }: { passages: Passage[] }): string[] {
  const snippets = passages.flatMap(({ code }) => code).filter(({ lang = "" }) => SHELL_LANGUAGES.test(lang));
  const labelled = snippets.flatMap(({ text, lang }) => (lang ? withoutPrompts(text) : []));
  const run = new Set(labelled.flatMap((text) => text.match(/^[a-z][\w-]+(?= )/gm) ?? []));
  const others = snippets
    .flatMap(({ text, lang }) => (lang ? [] : withoutPrompts(text).split(/(?<!\\)\n/)))
    .filter((line) => {
      const [program = ""] = line.trim().split(" ");
      return (isWellKnown(program) || run.has(program) || /^\.\/| --?[a-z]/.test(line)) && isCommand(line);
    });
  return [...labelled, ...others];
}
