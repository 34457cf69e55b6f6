// A handbook is many decisions in one file, so two machines' versions are joined line by line and neither loses.
import type { Draft } from "../../../vault-schema/contents.ts";
import { mergeHandbooks } from "../../handbook/merge.ts";
import { isHandbook, lineOf, notesIn, projectOfHandbook } from "../../handbook/read.ts";
import { emptyHandbook, withoutLine } from "../../handbook/text.ts";
import type { Sides } from "../../text/sides.ts";
import { fileOf, textOf } from "../../vault/trees.ts";
import type { ContestResult } from "./contest.ts";
import { filesOfItem, type Item, type ReadItem, readItem } from "./item.ts";

function reread(item: Item): ReadItem | undefined {
  return readItem(item.path, new Map(filesOfItem(item)));
}

/** Gives both sides of a handbook the joined text, which leaves only its place to be settled. */
export function withJoinedLines(items: Sides<ReadItem | undefined>): Sides<ReadItem | undefined> {
  const { base, ours, theirs } = items;
  if (!ours || !theirs || !isHandbook(ours.lesson) || !isHandbook(theirs.lesson)) return items;
  const text = mergeHandbooks({
    base: base?.lesson.text ?? emptyHandbook(ours.lesson.name, projectOfHandbook(ours.lesson)),
    ours: ours.lesson.text,
    theirs: theirs.lesson.text,
  });
  if (text === undefined) return items;
  const joined = (item: ReadItem): ReadItem => reread({ ...item, note: fileOf(text) }) ?? item;
  return { base, ours: joined(ours), theirs: joined(theirs) };
}

function notesAmong(items: (ReadItem | undefined)[]): Draft[] {
  return notesIn({ archive: items.flatMap((item) => item?.lesson ?? []) });
}

/** Where a note lost to a dismissal, or to other words for the same thing, its line must not stay as if it were typed. */
export function withoutLostLines(outcomes: ContestResult[], sides: Sides<ReadItem[]>): ContestResult[] {
  const before = notesAmong([...sides.ours, ...sides.theirs]);
  if (before.length === 0) return outcomes;
  const read = outcomes.map(({ item }) => item && reread(item));
  const after = notesAmong(read);
  const lost = before.filter((note) => {
    const isKept = (kept: Draft): boolean => lineOf(kept) === lineOf(note) && kept.projects[0] === note.projects[0];
    // A person who only cleared a note out of the archive has made its line their own.
    const isCleared =
      sides.base.some(({ lesson }) => lesson.id === note.id) && !read.some((one) => one?.lesson.id === note.id);
    return !after.some(isKept) && !isCleared;
  });
  return outcomes.map((outcome, index) => {
    const item = read[index];
    if (!item || !isHandbook(item.lesson)) return outcome;
    const own = lost.filter(({ projects }) => projects[0] === projectOfHandbook(item.lesson));
    const text = own.reduce((left, note) => withoutLine(left, lineOf(note) ?? ""), textOf(item.note));
    return own.length > 0 ? { ...outcome, item: { ...item, note: fileOf(text) } } : outcome;
  });
}
