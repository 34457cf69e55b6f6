import { write } from "../../../vault-schema/change.ts";
import type { Draft, Lesson } from "../../../vault-schema/contents.ts";
import { readEvidence } from "../../../vault-schema/evidence.ts";
import { type Note, parseNote } from "../../../vault-schema/note.ts";
import { editNote, type Splice } from "../../../vault-schema/note-edit.ts";
import { readPassages, withRole } from "../../../vault-schema/passages.ts";
import { changesProcedure, newPassages } from "../duplicates.ts";
import { answered } from "./answers.ts";
import { asProvisional, derivedCuts, NO_CUTS } from "./derived.ts";
import type { Changed } from "./promotion.ts";
import { appendAll, sectionWith } from "./sections.ts";

function replaceProcedure(draft: Draft, note: Note): Splice | undefined {
  const source = parseNote(draft.path, draft.text);
  const [ours, theirs] = [source, note].map((one) => sectionWith(one, "procedure"));
  if (!ours || !theirs) return undefined;
  const text = source.source.slice(ours.start, ours.end).trimEnd();
  return {
    start: theirs.start,
    end: theirs.start + note.source.slice(theirs.start, theirs.end).trimEnd().length,
    text,
  };
}

/**
 * The curator adds pitfalls and nothing else. A merge that a person approved brings all that the draft adds, and its
 * procedure where that differs.
 */
export function mergeInto<T extends Lesson>(given: Draft, target: T, { approved }: { approved: boolean }): Changed<T> {
  const draft = answered(given);
  const note = parseNote(target.path, target.text);
  const added = { passages: newPassages(draft, target) };
  const differs = changesProcedure(draft, target) || (draft.edited.text && withRole(added, "procedure").length > 0);
  const procedure = approved && differs ? replaceProcedure(draft, note) : undefined;
  const wanted = added.passages.filter(({ role }) => {
    if (!approved || role === "script") return role === "pitfalls";
    return role !== "procedure" || (differs && !procedure);
  });
  const splices = appendAll(note, wanted);
  if (procedure) splices.unshift(procedure);
  if (splices.length === 0) return { changes: [], result: target };
  const hasNewSteps = procedure !== undefined || wanted.some(({ role }) => role === "procedure");
  const derived = hasNewSteps ? derivedCuts(target, note) : NO_CUTS;
  const edited = editNote(note, {}, [...splices, ...derived.splices]);
  const text = hasNewSteps ? asProvisional(target, edited) : edited;
  const merged = parseNote(target.path, text);
  return {
    changes: [write(target.path, text), ...derived.changes],
    result: { ...target, text, passages: readPassages(merged, readEvidence(merged)) },
  };
}
