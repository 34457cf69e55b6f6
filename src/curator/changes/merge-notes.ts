// Joins two edits of a skill in a draft. Where they clash it has both, marked, and cannot be approved until one is chosen.
import type { Skill } from "../../../vault-schema/contents.ts";
import { attachmentsFolder } from "../../../vault-schema/layout.ts";
import { parseNote } from "../../../vault-schema/note.ts";
import { editNote, fieldText, fieldTextSplices } from "../../../vault-schema/note-edit.ts";
import { clashLines, mergeMarking } from "../../text/merge-lines.ts";
import { changedSide, mapSides, type Sides } from "../../text/sides.ts";

/** Field by field, and then the text. `ours` is the vault's, and gives the result its layout. */
export function mergeNotes(path: string, texts: Sides<string>): string {
  const notes = mapSides(texts, (text) => parseNote(path, text));
  const { ours, theirs } = notes;
  const fields = [...new Set([...ours.spans.keys(), ...theirs.spans.keys()])].flatMap((key) => {
    const side = changedSide(
      mapSides(notes, ({ data }) => JSON.stringify(data[key])),
      Object.is,
    );
    const written = mapSides(notes, (note) => fieldText(note, key));
    return fieldTextSplices(ours, key, side ? written[side] : mergeMarking(written).trimEnd());
  });
  const body = mergeMarking(mapSides(notes, ({ source, bodyStart }) => source.slice(bodyStart)));
  return editNote(ours, {}, [...fields, { start: ours.bodyStart, end: ours.source.length, text: body }]);
}

/** For the end of a draft, one of whose files was changed in the skill too. */
export function fileClash(skill: Skill, draftPath: string, file: string): string {
  const lines = clashLines(
    [`${skill.folder}/${file} was changed.`],
    [
      `Approving replaces it by ${attachmentsFolder(draftPath)}/${file}, or removes it. Join the two, and delete these lines.`,
    ],
  );
  return `\n\n${lines.join("\n")}\n`;
}
