// What mining derived from a procedure's steps is wrong once they change, and so is the trust that they earned.
import { posix } from "node:path";
import { type Change, remove } from "../../../vault-schema/change.ts";
import { type Lesson, minedScript, type Skill } from "../../../vault-schema/contents.ts";
import { type Note, parseNote } from "../../../vault-schema/note.ts";
import { cut, editNote, type Splice } from "../../../vault-schema/note-edit.ts";
import { isDraftNote } from "../../../vault-schema/note-paths.ts";
import { endOf, startOf } from "../../../vault-schema/offsets.ts";
import { type Role, readPassages } from "../../../vault-schema/passages.ts";
import { parseSkill } from "../../../vault-schema/skill.ts";
import { procedureOf } from "../../procedure/index.ts";
import { withFields } from "./lesson-fields.ts";
import { sectionWith, stepItems, withoutBlankEnd } from "./sections.ts";

export interface Cuts {
  splices: Splice[];
  changes: Change[];
}

export const NO_CUTS: Cuts = { splices: [], changes: [] };

/** The two paragraphs that mining and promotion write under Script. */
const SCRIPT_MENTION = /^A script runs all the steps|scripts\/run\.sh/;

/** What else a person wrote under Script stays. */
function mentionCuts(note: Note): Splice[] {
  const section = sectionWith(note, "script");
  if (!section) return [];
  const blocks = section.blocks.map((block) => ({ start: startOf(block), end: endOf(block) }));
  const mentions = blocks.filter(({ start, end }) => SCRIPT_MENTION.test(note.source.slice(start, end)));
  if (mentions.length === blocks.length) return [cut(section)];
  return mentions.map((block) => cut({ ...block, end: blocks[blocks.indexOf(block) + 1]?.start ?? block.end }));
}

/** A draft loses its Effects and Script. A skill loses its script; any Effects in it are a person's. */
export function derivedCuts(lesson: Lesson, note: Note): Cuts {
  const cuts = (...roles: Role[]): Splice[] => roles.flatMap((role) => sectionWith(note, role) ?? []).map(cut);
  if (lesson.origin === "mined" && isDraftNote(lesson.path)) return { splices: cuts("effects", "script"), changes: [] };
  const script = minedScript(lesson);
  return script ? { splices: mentionCuts(note), changes: [remove(script)] } : NO_CUTS;
}

/** How many steps there are, and what they quote. Other words for the same steps make no difference. */
export function stepsIn(note: Note): string {
  const { instructions } = procedureOf({ passages: readPassages(note) });
  const quoted = instructions.flatMap(({ code, commands }) =>
    code.length > 0 ? code.map(({ text }) => text) : commands,
  );
  return JSON.stringify([stepItems(note).length, quoted]);
}

/** A draft's or skill's text for a new procedure, which has yet to earn trust. */
export function asProvisional({ path }: Lesson, text: string): string {
  if (isDraftNote(path)) return text;
  const skill = parseSkill(posix.dirname(path), { skill: text });
  return skill.trust === "trusted" ? withFields(skill, { trust: "provisional" }) : text;
}

export interface Followed {
  text: string;
  changes: Change[];
  /** For the decision's reason. */
  notes: string[];
}

/** The text that `now` should have, and what else must change, if its steps are not those of `was`. */
export function followSteps(was: Skill, now: Skill): Followed {
  const note = parseNote(now.path, now.text);
  if (stepsIn(parseNote(was.path, was.text)) === stepsIn(note)) return { text: now.text, changes: [], notes: [] };
  const { splices, changes } = derivedCuts(now, note);
  const shortened = splices.length > 0 ? withoutBlankEnd(editNote(note, {}, splices)) : now.text;
  // If the same change also made it trusted, as a revert can, the person meant that for the new steps.
  const text = was.trust === "trusted" ? asProvisional(now, shortened) : shortened;
  const notes = [
    ...(changes.length > 0 ? ["its script ran the old steps, and was removed"] : []),
    ...(text === shortened ? [] : ["with new steps it is provisional again"]),
  ];
  return { text, changes, notes };
}
