import { write } from "../../../vault-schema/change.ts";
import type { Draft, Guide } from "../../../vault-schema/contents.ts";
import { readEvidence } from "../../../vault-schema/evidence.ts";
import { endOf, type Note, parseNote, type Section, startOf } from "../../../vault-schema/note.ts";
import { editNote, type Splice } from "../../../vault-schema/note-edit.ts";
import { type Passage, type Role, readPassages, roleOf, withRole } from "../../../vault-schema/passages.ts";
import { changesProcedure, newPassages } from "../duplicates.ts";
import type { Outcome } from "./promotion.ts";

/** A new section goes before the first of these. */
const CLOSING: Role[] = ["verification", "questions", "related", "script", "evidence"];

function sectionWith(note: Note, { role, section }: Pick<Passage, "role" | "section">): Section | undefined {
  return note.sections.find(({ title }) => (role === "other" ? title === section : roleOf(title) === role));
}

function asBlocks(passages: Passage[], marker: string): string {
  if (passages[0]?.role !== "pitfalls") return passages.map(({ markdown }) => markdown).join("\n\n");
  return passages
    .map(({ markdown }) => marker + markdown.replace(/\n(?=.)/g, `\n${" ".repeat(marker.length)}`))
    .join("\n");
}

function append(note: Note, first: Passage, passages: Passage[]): Splice {
  const last = sectionWith(note, first)?.blocks.at(-1);
  if (last) {
    const marker =
      last.type === "list" && first.role === "pitfalls" && /^\S+ /.exec(note.source.slice(startOf(last)))?.[0];
    return {
      start: endOf(last),
      end: endOf(last),
      text: `${marker ? "\n" : "\n\n"}${asBlocks(passages, marker || "- ")}`,
    };
  }
  const title = first.section === "" || first.role === "evidence" ? "Notes" : first.section;
  const text = `## ${title}\n\n${asBlocks(passages, "- ")}\n`;
  const next = note.sections.find((section) => CLOSING.includes(roleOf(section.title)));
  if (next) return { start: next.start, end: next.start, text: `${text}\n` };
  return {
    start: note.source.length,
    end: note.source.length,
    text: `${note.source.endsWith("\n") ? "" : "\n"}\n${text}`,
  };
}

function replaceProcedure(draft: Draft, note: Note): Splice | undefined {
  const source = parseNote(draft.path, draft.text);
  const [ours, theirs] = [source, note].map((one) => sectionWith(one, { role: "procedure", section: "" }));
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
export function mergeInto<T extends Guide>(draft: Draft, target: T, { approved }: { approved: boolean }): Outcome<T> {
  const note = parseNote(target.path, target.text);
  const added = { passages: newPassages(draft, target) };
  const differs = changesProcedure(draft, target) || (draft.edited.text && withRole(added, "procedure").length > 0);
  const procedure = approved && differs ? replaceProcedure(draft, note) : undefined;
  const wanted = added.passages.filter(({ role }) => {
    if (!approved || role === "script") return role === "pitfalls";
    return role !== "procedure" || (differs && !procedure);
  });
  const splices = wanted.flatMap((first, index) => {
    const alike = (other: Passage): boolean => other.section === first.section;
    return wanted.findIndex(alike) === index ? [append(note, first, wanted.filter(alike))] : [];
  });
  if (procedure) splices.unshift(procedure);
  if (splices.length === 0) return { changes: [], result: target };
  const text = editNote(note, {}, splices);
  const merged = parseNote(target.path, text);
  return {
    changes: [write(target.path, text)],
    result: { ...target, text, passages: readPassages(merged, readEvidence(merged)) },
  };
}
