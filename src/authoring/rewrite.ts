// What an agent's text may change in a draft: its body and how it describes itself. Never its standing or evidence.

import type { Draft } from "../../vault-schema/contents.ts";
import { projectNames } from "../../vault-schema/draft.ts";
import { draftFields } from "../../vault-schema/draft-fields.ts";
import { readEvidence } from "../../vault-schema/evidence.ts";
import type { Fields } from "../../vault-schema/front-matter.ts";
import { slugify } from "../../vault-schema/names.ts";
import { findSection, type Note, parseNote } from "../../vault-schema/note.ts";
import { editNote, spliced } from "../../vault-schema/note-edit.ts";
import { loadTimeFeatures } from "../../vault-schema/skill-spec.ts";
import { UserError } from "../../vault-schema/user-error.ts";
import { validate } from "../../vault-schema/validate.ts";
import { withAsidesOf } from "../text/restore-asides.ts";

const offered = draftFields.pick({ description: true, category: true, requires: true, platforms: true }).partial();

export function hasFrontMatter(text: string): boolean {
  return /^\s*---[ \t]*\r?\n/.test(text);
}

/** A text may come with no front matter. */
function parseOffer(text: string): Note {
  const offer = parseNote("SKILL.md", hasFrontMatter(text) ? text : `---\n---\n${text}`);
  if (offer.blocks.length === 0) throw new UserError("the text has no body; give the whole SKILL.md");
  return offer;
}

/** The fields that the offer states, and that differ from the draft's. */
function offeredFields(offer: Note, draft?: Draft): Fields {
  const stated = Object.entries(validate(offer, offered)).filter(([key]) => key in offer.data);
  return Object.fromEntries(stated.filter(([key, value]) => String(value) !== String(draft?.[key as keyof Draft])));
}

/** The offer's body, with the evidence of `original` in place of any that it claims. */
function offeredBody(offer: Note, original?: Note): string {
  const [claimed, real] = [readEvidence(offer), original && readEvidence(original)];
  if (claimed && (real || claimed.runs.length > 0)) {
    const text = original && real ? original.source.slice(real.start, real.end) : "";
    return spliced(offer, [{ ...claimed, text }]).slice(offer.bodyStart);
  }
  const body = offer.source.slice(offer.bodyStart);
  const section = original && findSection(original, "Evidence");
  return original && section ? `${body.trimEnd()}\n\n${original.source.slice(section.start, section.end)}` : body;
}

/** Hosts run these unasked, even inside a code block. */
export function refuseLoadTimeCommands(text: string, original = ""): void {
  const added = loadTimeFeatures(text).find(({ text }) => text.includes("`") && !original.includes(text));
  if (added) throw new UserError(`${added.text} would run while the skill loads; write it as a step instead`);
}

export interface Offered {
  name: string | undefined;
  fields: Fields;
  projects: string[];
  body: string;
}

/** The parts of a whole SKILL.md from which a new draft is made. */
export function offeredDraft(text: string): Offered {
  const offer = parseOffer(text);
  const fields = offeredFields(offer);
  if (!fields.description) {
    throw new UserError("begin the text with front matter whose `description` says what it does and when to use it");
  }
  refuseLoadTimeCommands(text);
  const { name, project } = validate(offer, draftFields.pick({ name: true, project: true }).partial({ name: true }));
  return { name: name && slugify(name), fields, projects: projectNames(project), body: offeredBody(offer) };
}

/** The draft's file with the offer worked in. It keeps the person's comments, which the agent has not seen. */
export function rewritten(draft: Draft, text: string): string {
  const [note, offer] = [parseNote(draft.path, draft.text), parseOffer(text)];
  refuseLoadTimeCommands(text, note.source);
  const body = { start: note.bodyStart, end: note.source.length, text: `${offeredBody(offer, note).trimEnd()}\n` };
  return withAsidesOf(draft.text, editNote(note, offeredFields(offer, draft), [body]));
}
