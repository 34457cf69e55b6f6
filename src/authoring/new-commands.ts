// Holds an agent's rewrite to the commands that were seen, or that the person gave.
import type { Lesson } from "../../vault-schema/contents.ts";
import type { Passage } from "../../vault-schema/passages.ts";
import { commandsIn } from "../procedure/index.ts";
import { argvOf, assessRisk, classify, everyCommand, parseShell, type SimpleCommand } from "../steps/index.ts";
import { squeezed } from "../text/wording.ts";
import { hasRole } from "../tools/index.ts";

type Text = Pick<Lesson, "passages" | "description" | "text">;

const PLACEHOLDER = /<[^<>]+>/;

/** An agent reads headings and the description too, which are no passages. */
function passagesOf({ passages, description, text }: Text): Passage[] {
  const lines = [description, ...(text.match(/(?<=^ {0,3}##? ).*/gm) ?? [])].map((line): Passage => {
    const code = [...line.matchAll(/`([^`]+)`/g)].map(([, text = ""]) => ({ text }));
    return { role: "other", section: "", markdown: line, prose: line.replace(/`[^`]+`/g, ""), code };
  });
  return [...lines, ...passages];
}

function marked(passage: Passage): string[] {
  return passage.code.length > 0 ? commandsIn(passage) : [];
}

function unmarked(passage: Passage): string[] {
  return commandsIn({ ...passage, code: [] });
}

function simpleCommands(text: string): SimpleCommand[] {
  return everyCommand(parseShell(text).commands);
}

/** No sentence begins with such a program, so its name in prose is a command. */
function beginsWithTool(text: string): boolean {
  const [program = "", ...rest] = text.split(" ");
  return rest.length > 0 && hasRole(program, "wellKnown") && !/^(?:go|make|node)$/.test(program);
}

function risksOf(text: string): string[] {
  return assessRisk(text).flatMap(({ kind, reason }) => (kind === "unclear" ? [] : reason));
}

/** The same words or their beginning, where a placeholder may stand for any but the program. */
function isFormOf(command: SimpleCommand, known: SimpleCommand): boolean {
  const theirs = argvOf(known);
  const fits = (word: string, index: number): boolean =>
    word === theirs[index] || (index > 0 && index < theirs.length && PLACEHOLDER.test(word));
  const variables = known.env.map(({ value }) => value);
  return (
    argvOf(command).every(fits) &&
    command.env.every(({ value }) => variables.includes(value)) &&
    command.writes.every((path) => known.writes.includes(path)) &&
    (known.sudo || !command.sudo)
  );
}

export interface Sources {
  /** The draft as it was. */
  draft: Text;
  /** The commands of its evidence. */
  seen: string[];
  note: string;
}

/** The commands in `result` that come from none of the sources. */
export function newCommands(result: Text, { draft, seen, note }: Sources): string[] {
  const before = passagesOf(draft);
  const noted = passagesOf({ passages: [], text: "", description: note });
  const texts = [...[...before, ...noted].flatMap((passage) => [...marked(passage), ...unmarked(passage)]), ...seen];
  const known = texts.flatMap(simpleCommands);
  const [risks, paths] = [new Set(texts.flatMap(risksOf)), new Set(known.map((command) => classify(command).path))];
  const written = squeezed(before.flatMap(({ prose, code }) => [prose, ...code.map(({ text }) => text)]).join("\n"));

  const isNoted = (text: string): boolean => squeezed(note).includes(squeezed(text));
  const isQuoted = (text: string): boolean => isNoted(text) || written.includes(squeezed(text));
  // Known parts can make a new whole: a command without its `--dry-run`, or a download piped to a shell.
  const addsRisk = (text: string): boolean => !isNoted(text) && risksOf(text).some((reason) => !risks.has(reason));
  const isKnown = (command: SimpleCommand): boolean =>
    isNoted(command.text) || known.some((other) => isFormOf(command, other));
  const isNew = (text: string): boolean =>
    addsRisk(text) || !(isQuoted(text) || (parseShell(text).parsed && simpleCommands(text).every(isKnown)));
  // In a sentence nothing marks where the command ends, so only its name is compared.
  const isNewInProse = (text: string): boolean =>
    addsRisk(text) ||
    (beginsWithTool(text) &&
      !isQuoted(text) &&
      simpleCommands(text).some((command) => !paths.has(classify(command).path)));

  const found = passagesOf(result).flatMap((passage) => {
    const asShell = passage.code.map(({ text, lang }) => (lang === undefined ? { text } : { text, lang: "sh" }));
    // A block in any language can be run, so all of them are held to the same rule.
    return [...marked({ ...passage, code: asShell }).filter(isNew), ...unmarked(passage).filter(isNewInProse)];
  });
  return [...new Set(found)];
}
