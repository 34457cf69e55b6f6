// The standing rule that a note of the category `domain-pattern` states.
import { NAMES_PROGRAMS } from "../../vault-schema/finding.ts";
import type { Passage } from "../../vault-schema/passages.ts";
import { isWellKnown } from "../steps/index.ts";

export interface StandingRule {
  /** On one line. */
  text: string;
  /** Mined from a correction, or written by a person; and so not a quotation of an agent's answer. */
  isOrder: boolean;
  /** The two commands, if all that the note says is "use X, not Y". */
  choice: string[] | undefined;
}

interface RuleNote {
  passages: Passage[];
  description?: string;
  origin?: string;
  pattern?: string[];
}

/** A command in backticks, or a program with at most one word after it. */
const COMMAND = "(`[^`]+`|[\\w.+-]*\\w(?: (?!here\\b|instead\\b|and\\b|but\\b)[\\w:-]+)?)";
const HERE = "(?: here| in this (?:repo|repository|project))?";
const USE = "(?:use|using|run|running|prefer)";
/** Each must fit the whole sentence, since whatever else it says goes unjudged. */
const CHOICES = [
  `(?:(?:we |you )?(?:should |must )?(?:always |only )?${USE} |it'?s |it is )?${COMMAND}${HERE},? (?:and |but )?(?:not|never|instead of|rather than|over) ${COMMAND}`,
  `(?:we )?(?:don'?t|do not|never|stop) ${USE} ${COMMAND}${HERE}[,;:] (?:always |we )?${USE} ${COMMAND}(?: instead)?`,
].map((form) => new RegExp(`^${form}${HERE}(?:,? please)?\\.?$`, "i"));

function choiceIn(sentence: string, pattern: string[]): string[] | undefined {
  const [, ...sides] = CHOICES.map((form) => form.exec(sentence)).find(Boolean) ?? [];
  const commands = sides.map((side) => side.replaceAll("`", "").replace(/^\w+/, (name) => name.toLowerCase()));
  // Outside backticks, a second word is a subcommand only if both sides have it.
  const [first, second] = sides.map((side) => (side.startsWith("`") ? undefined : side.split(" ")[1]));
  const isProgram = (name = ""): boolean =>
    isWellKnown(name) || (pattern.includes(NAMES_PROGRAMS) && pattern.some((part) => part.split(" ")[1] === name));
  const isChoice = sides.length === 2 && first === second && commands.every((text) => isProgram(text.split(" ")[0]));
  return isChoice ? commands : undefined;
}

export function readRule(note: RuleNote, instructions: Passage[]): StandingRule {
  const { passages, description = "", origin, pattern = [] } = note;
  const said = passages.filter(({ role }) => !["effects", "when", "related"].includes(role));
  const line = said.find(({ role }) => role === "line");
  // A handbook line repeats the rule.
  const [only, ...more] = new Map(said.map((passage) => [passage.markdown.trim(), passage])).values();
  return {
    text: (instructions.map(({ markdown }) => markdown).join(" ") || line?.markdown || description).replace(
      /\s+/g,
      " ",
    ),
    isOrder: origin !== "mined" || pattern.some((part) => /^(?:use|not|rule) /.test(part)),
    choice: only && more.length === 0 ? choiceIn(only.markdown.trim(), pattern) : undefined,
  };
}
