// No table can judge a sentence, so a mined rule waits for the person. A choice between two harmless commands can be judged.
import type { Lesson } from "../../vault-schema/contents.ts";
import { NAMES_PROGRAMS } from "../../vault-schema/finding.ts";
import { handsOverWork } from "../steps/hands-over.ts";
import { effectsOf, isWellKnown } from "../steps/index.ts";
import { risksIn } from "./risks.ts";

/** A command in backticks, or a program with at most one word after it. */
const COMMAND = "(`[^`]+`|[\\w.+-]*\\w(?: (?!here\\b|instead\\b|and\\b|but\\b)[\\w:-]+)?)";
const HERE = "(?: here| in this (?:repo|repository|project))?";
const USE = "(?:use|using|run|running|prefer)";
/** Each must fit the whole sentence, since whatever else it says goes unjudged. */
const CHOICES = [
  `(?:(?:we |you )?(?:should |must )?(?:always |only )?${USE} |it'?s |it is )?${COMMAND}${HERE},? (?:and |but )?(?:not|never|instead of|rather than|over) ${COMMAND}`,
  `(?:we )?(?:don'?t|do not|never|stop) ${USE} ${COMMAND}${HERE}[,;:] (?:always |we )?${USE} ${COMMAND}(?: instead)?`,
].map((form) => new RegExp(`^${form}${HERE}(?:,? please)?\\.?$`, "i"));

function isHarmless(command: string): boolean {
  // A program is judged by what it does to something: `rm` alone deletes nothing.
  const text = command.includes(" ") ? command : `${command} something`;
  const { writes, destroys } = effectsOf(text);
  const risks = risksIn({ role: "procedure", section: "", markdown: "", prose: "", code: [{ text, lang: "sh" }] });
  return risks.length + writes.length + destroys.length === 0 && !handsOverWork(text);
}

function isHarmlessChoice(sentence: string, pattern: string[]): boolean {
  const [, ...sides] = CHOICES.map((form) => form.exec(sentence)).find(Boolean) ?? [];
  const commands = sides.map((side) => side.replaceAll("`", "").replace(/^\w+/, (name) => name.toLowerCase()));
  const [first, second] = sides.map((side) => (side.startsWith("`") ? undefined : side.split(" ")[1]));
  const isProgram = (name = ""): boolean =>
    isWellKnown(name) || (pattern.includes(NAMES_PROGRAMS) && pattern.some((part) => part.split(" ")[1] === name));
  // Outside backticks, a second word is a subcommand only if both sides have it.
  return (
    commands.length === 2 &&
    first === second &&
    commands.every((text) => isProgram(text.split(" ")[0]) && isHarmless(text))
  );
}

/** It quotes a prompt or an agent's answer, and says more than "use X, not Y". A rule typed into the vault is the person's own. */
export function isUnjudgedRule(lesson: Pick<Lesson, "origin" | "category" | "passages" | "pattern">): boolean {
  if (lesson.origin !== "mined" || lesson.category !== "domain-pattern") return false;
  const [rule, ...more] = lesson.passages.filter(({ role }) => !["effects", "when", "related"].includes(role));
  return !rule || more.length > 0 || !isHarmlessChoice(rule.markdown.trim(), lesson.pattern);
}
