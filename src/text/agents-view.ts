import type { Draft, Skill } from "../../vault-schema/contents.ts";
import { readEvidence } from "../../vault-schema/evidence.ts";
import { parseNote } from "../../vault-schema/note.ts";
import { readPassages } from "../../vault-schema/passages.ts";
import { frontMatterLength, withoutAsides } from "./asides.ts";

/** A draft or skill as an agent may see it: no field has the person's comments or wiki links. */
export function agentsView<Guide extends Draft | Skill>(guide: Guide): Guide {
  const text = withoutAsides(guide.text);
  if (text === guide.text) return guide;
  const note = parseNote(guide.path, `---\n---${text.slice(frontMatterLength(text))}`);
  const passages = readPassages(note, guide.kind === "draft" ? readEvidence(note) : undefined);
  return { ...guide, text, passages, title: note.title ?? guide.name, description: withoutAsides(guide.description) };
}
