// The errors that a draft or skill knows, each with its fix: a recovery's own, and one for each pitfall.
import type { Lesson } from "../../vault-schema/contents.ts";
import { type Passage, withRole } from "../../vault-schema/passages.ts";
import { looksLikeCommand } from "../steps/index.ts";
import { commandsIn } from "./commands.ts";

export interface StatedFix {
  /** As quoted, with `…` for what varies. */
  error: string;
  /** The commands that are said to fail with it. Empty if it names none. */
  commands: string[];
  /** What to do about it. */
  remedy: Passage[];
  /** Absent for a recovery's own fix. */
  pitfall?: Passage;
}

/** Anything shorter would be found in the output of unrelated failures. */
const SHORTEST_ERROR = 8;
/** How mining ends a pitfall. */
const TRACK_RECORD = /\(fixed it \d+ of \d+ times\)\.$/;

/** A skill typed by hand may have no headings. */
export function procedureOf(lesson: Pick<Lesson, "passages">): Passage[] {
  const procedure = withRole(lesson, "procedure");
  return procedure.length > 0 ? procedure : withRole(lesson, "other");
}

/** The errors that a trigger quotes, and the commands that it says fail with them. */
function readTrigger({ markdown, code }: Pick<Passage, "markdown" | "code">): { errors: string[]; commands: string[] } {
  const inQuotes = [...markdown.replace(/`[^`]*`/g, "").matchAll(/["“]([^"”\n]+)["”]/g)].map(([, text = ""]) => text);
  const quoted = [...code.flatMap(({ text }) => text.split("\n")), ...inQuotes];
  const before = (text: string): string => markdown.split(text, 1)[0] ?? "";
  // What follows "fails with" is an error however it reads. What precedes "fails" is the command.
  const precedesFails = (text: string): boolean =>
    ["fail", "command fail"].some((end) => markdown.includes(`${text}\` ${end}`));
  const errors = quoted.filter(
    (text) => /fails? with:? ?[`"“ ]+$/.test(before(text)) || !(precedesFails(text) || looksLikeCommand(text)),
  );
  const opening = before(errors[0] ?? "");
  const isSubject = (text: string): boolean =>
    opening.includes(text) || /\b(?:running|during|from) `$/.test(before(text));
  return { errors, commands: quoted.filter((text) => !errors.includes(text) && isSubject(text)) };
}

function recoveryFixes(lesson: Pick<Lesson, "passages"> & Partial<Pick<Lesson, "description">>): StatedFix[] {
  const [remedy, { description = "" }] = [procedureOf(lesson), lesson];
  const code = [...description.matchAll(/`([^`]+)`/g)].map(([, text = ""]) => ({ text }));
  const stated = withRole(lesson, "when").map(readTrigger);
  const triggers = stated.some(({ errors }) => errors.length > 0)
    ? stated
    : [readTrigger({ markdown: description, code })];
  const commands = triggers.flatMap((trigger) => trigger.commands);
  return remedy.length > 0
    ? triggers.flatMap(({ errors }) => errors.map((error) => ({ error, commands, remedy })))
    : [];
}

/** A pitfall reads "`error`: fix", or "`error` from `command`: fix". */
export function pitfallFix(pitfall: Passage): StatedFix | undefined {
  const [, head = "", , markdown] = /^((`+).+?\2): (.+)$/s.exec(pitfall.markdown) ?? [];
  const [error, ...rest] = pitfall.code;
  if (!error || !markdown || looksLikeCommand(error.text)) return undefined;
  const code = rest.filter(({ text }) => markdown.includes(text));
  const commands = rest
    .map(({ text }) => text)
    .filter((text) => head.includes(`\`${text}\``) && looksLikeCommand(text));
  const remedy = { ...pitfall, markdown, code, prose: pitfall.prose.replace(/^[^:]*: /, "") };
  return { error: error.text, commands, remedy: [remedy], pitfall };
}

export function fixesOf(
  lesson: Pick<Lesson, "passages" | "category"> & Partial<Pick<Lesson, "description">>,
): StatedFix[] {
  const own = lesson.category === "error-recovery" ? recoveryFixes(lesson) : [];
  return [...own, ...withRole(lesson, "pitfalls").flatMap((pitfall) => pitfallFix(pitfall) ?? [])].filter(
    ({ error }) => error.replace(/[\s…]/g, "").length >= SHORTEST_ERROR,
  );
}

export function isMinedPitfall({ pitfall }: StatedFix): boolean {
  return pitfall !== undefined && TRACK_RECORD.test(pitfall.markdown.trim());
}

/** The commands whose failure a fix is for. A mined pitfall that names none was met in its workflow's steps. */
export function failingCommands(fix: StatedFix, lesson: Pick<Lesson, "passages">): string[] {
  return fix.commands.length === 0 && isMinedPitfall(fix) ? procedureOf(lesson).flatMap(commandsIn) : fix.commands;
}
