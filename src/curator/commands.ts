// The commands that a draft or skill tells an agent to run.
import type { Lesson } from "../../vault-schema/contents.ts";
import { type Passage, type Role, withRole } from "../../vault-schema/passages.ts";
import { argvOf, type CommandKind, classify, isWellKnown, looksLikeCommand, parseShell } from "../steps/index.ts";
import { analysed } from "./analysis.ts";

const SHELL_LANGUAGES = /^(|sh|bash|zsh|shell|console|terminal|shell-?session|fish)$/i;
const TRAILING_PUNCTUATION = /[.:]$/;

/** A sentence that merely begins with a program's name seldom parses. */
function isCommand(text: string): boolean {
  return looksLikeCommand(text) && parseShell(text).parsed;
}

/** A person may type a command with no backticks, after at most a few words: "Then run: git push". */
function commandsInProse(prose: string): string[] {
  return prose.split("\n").flatMap((line) => {
    const starts = [...line.matchAll(/^\s*|: +|\b(?:run|then|execute|use|with) +/gi)];
    const tails = starts.slice(0, 8).map(({ index, 0: lead }) => line.slice(index + lead.length));
    return tails.map((tail) => tail.trim().replace(TRAILING_PUNCTUATION, "")).find(isCommand) ?? [];
  });
}

/** In a block that shows a prompt sign, the other lines are output. */
function withoutPrompts(block: string): string {
  return /^\$ /m.test(block) ? (block.match(/(?<=^\$ )(?:.*\\\n)*.*/gm) ?? []).join("\n") : block;
}

export function commandsIn({ code, prose }: Passage): string[] {
  if (code.length === 0) return commandsInProse(prose);
  return code.flatMap(({ text, lang }) => {
    if (lang === undefined) return looksLikeCommand(text) ? text : [];
    return SHELL_LANGUAGES.test(lang) ? withoutPrompts(text) : [];
  });
}

/**
 * The commands of a long manual, whose unlabelled blocks and inline code also hold diagrams, lists and names. Outside
 * the blocks that are labelled as shell, a command needs an option, or a program that is well known or that they run.
 */
export function evidentCommands({ passages }: Pick<Lesson, "passages">): string[] {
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

interface CommandStep {
  kind: CommandKind;
  /** The program and its subcommands. */
  path: string;
  /** Its words, with placeholders and free text made alike. */
  shape: string;
}

export function stepsOf(lesson: Pick<Lesson, "passages">, ...roles: Role[]): CommandStep[] {
  const commands = withRole(lesson, ...roles)
    .flatMap(commandsIn)
    .flatMap((text) => parseShell(text).commands);
  return commands.map((command) => {
    const { kind, path } = classify(command);
    const words = argvOf(command).map((word) => (/[<\s$]/.test(word) ? "_" : word));
    return { kind, path, shape: words.join(" ") };
  });
}

/** The steps that do something; or, in a procedure that only looks, those. */
export function coreSteps(lesson: Pick<Lesson, "passages">): CommandStep[] {
  return analysed(lesson, "core steps", () => {
    const steps = stepsOf(lesson, withRole(lesson, "procedure").length > 0 ? "procedure" : "other");
    const doing = steps.filter(({ kind }) => kind !== "look" && kind !== "vcs-look");
    return doing.length > 0 ? doing : steps;
  });
}
