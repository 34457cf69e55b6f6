// Tells a person's words from Wellworn's own. Mining can write its text again, so a difference in that is no conflict.
import { digest } from "../../../vault-schema/checksum.ts";
import type { Draft } from "../../../vault-schema/contents.ts";
import { parseDraft } from "../../../vault-schema/draft.ts";
import { SCRIPT_FILE } from "../../../vault-schema/layout.ts";
import { parseNote } from "../../../vault-schema/note.ts";
import { editNote } from "../../../vault-schema/note-edit.ts";
import { undecided } from "../../curator/changes/archive.ts";
import { skillTextOf } from "../../curator/changes/skill-text.ts";
import { fileOf, type Tree, textOf } from "../../vault/trees.ts";
import { type Item, ownFiles, type ReadItem } from "./item.ts";
import { bodyOf, evidenceOf } from "./note.ts";
import { isSameTree } from "./sides.ts";

/** The draft without what was decided on it, if mining wrote every word. */
export function asMined({ path, text }: Draft): Draft | undefined {
  const draft = parseDraft(path, editNote(parseNote(path, undecided(path, text)), { hold: undefined }));
  return draft.edited.text ? undefined : draft;
}

/** The skill that a promotion makes of a draft, without its records. */
export function asPromoted(draft: Draft, files: Tree): Item {
  const { skill, script } = skillTextOf(draft, { name: draft.name, by: "curator", now: 0 });
  const scripts: Tree = new Map(script ? [[SCRIPT_FILE, fileOf(script, "100755")]] : []);
  return { path: draft.path, note: fileOf(skill), files: new Map([...files, ...scripts]) };
}

/** What a person has written into a mined Evidence section, if anything. */
export function hasOwnEvidence({ lesson }: ReadItem): boolean {
  return lesson.kind === "draft" && lesson.edited.evidence && /^checksum:/m.test(lesson.text);
}

function wordsOf({ path, note }: Item): string {
  const parsed = parseNote(path, textOf(note));
  return digest(`${parsed.data.description}\n${bodyOf(parsed)}`);
}

export function hasSameWords(a: Item, b: Item): boolean {
  return wordsOf(a) === wordsOf(b) && isSameTree(ownFiles(a), ownFiles(b));
}

/** The Evidence section without its runs, which every scan adds to. */
export function evidenceNotes({ path, note }: Item): string {
  return digest(evidenceOf(parseNote(path, textOf(note))).replace(/^[-*+] +\[.*\]\((?:\.\.\/)+ledger\/.*/gm, ""));
}
