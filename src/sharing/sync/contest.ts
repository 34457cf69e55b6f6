// One draft or skill that both machines changed. First it is settled where it stands, and then what it says.
import type { Draft } from "../../../vault-schema/contents.ts";
import { type Note, parseNote } from "../../../vault-schema/note.ts";
import { editNote } from "../../../vault-schema/note-edit.ts";
import { ifReadable } from "../../../vault-schema/user-error.ts";
import { asProvisional, stepsIn } from "../../curator/changes/derived.ts";
import { withFields } from "../../curator/changes/lesson-fields.ts";
import { DEMOTED } from "../../curator/readiness.ts";
import { changedSide, mapSides, type Side, type Sides } from "../../text/sides.ts";
import { fileOf, textOf } from "../../vault/trees.ts";
import { mergeByPath } from "./files.ts";
import { type Item, isSameItem, ownFiles, RECORDS, type ReadItem, renamed } from "./item.ts";
import { mergeTextFiles } from "./lines.ts";
import { evidenceOf, mergeNotes } from "./note.ts";
import { type Contender, prevails } from "./prevails.ts";
import { setAside } from "./set-aside.ts";
import { asMined, asPromoted, evidenceNotes, hasOwnEvidence, hasSameWords } from "./wording.ts";

/** What only a side's history tells. */
export interface Past {
  /** The draft that a skill was promoted from. */
  draftOf: (side: Side, path: string) => Draft | undefined;
  isReverted: (side: Side, path: string) => boolean;
  /** The person has approved, edited or pinned the skill of this name, or brought it back. */
  isApproved: (side: Side, name: string) => boolean;
  isEdited: (side: Side, path: string) => boolean;
  now: number;
}

export interface ContestResult {
  item: Item | undefined;
  /** The other text, where the two could not be joined. */
  aside?: Item;
  /** A promotion gave way to the person's word. */
  isOverruled?: boolean;
}

interface Version extends ReadItem, Contender {
  /** As Wellworn wrote it, if it began from no words of a person's. */
  generated: Item | undefined;
  /** The version that both sides had, in this one's form. */
  common: Item | undefined;
}

function generatedForm(item: ReadItem, side: Side, base: ReadItem | undefined, past: Past): Item | undefined {
  if (item.lesson.kind === "skill") {
    const draft = base?.lesson.kind === "skill" ? undefined : past.draftOf(side, item.path);
    const mined = draft && asMined(draft);
    return mined && asPromoted(mined, new Map());
  }
  const mined = asMined(item.lesson);
  return mined && { path: item.path, note: fileOf(mined.text), files: base?.files ?? new Map() };
}

function toVersion(
  item: ReadItem,
  side: Side,
  other: ReadItem | undefined,
  base: ReadItem | undefined,
  past: Past,
): Version {
  const { lesson } = item;
  const generated = generatedForm(item, side, base, past);
  const promoted = base?.lesson.kind === "draft" ? asPromoted(base.lesson, base.files) : undefined;
  const common = base?.lesson.kind === lesson.kind ? base : promoted;
  const isKnown = [generated, common].some((known) => known && hasSameWords(item, known));
  const hasNotes = hasOwnEvidence(item) && !(common && evidenceNotes(common) === evidenceNotes(item));
  const isRivalled = lesson.kind === "draft" && other?.lesson.kind === "skill" && base?.lesson.kind !== "skill";
  const isReverted = isRivalled && past.isReverted(side, item.path);
  return { ...item, generated, common, isReworded: !isKnown || hasNotes, isReverted };
}

function noteOf({ path, note }: Item): Note {
  return parseNote(path, textOf(note));
}

/** Scans keep a draft's confidence, unless a person typed it. */
function withTypedConfidence(text: string, { lesson }: Version, loser: Version, base: ReadItem | undefined): string {
  const isTyped = (one: Version["lesson"]): boolean =>
    one.kind === "draft" && one.edited.confidence && one.confidence !== base?.lesson.confidence;
  if (isTyped(lesson) || !isTyped(loser.lesson)) return text;
  return editNote(parseNote(lesson.path, text), { confidence: loser.lesson.confidence, mined_confidence: undefined });
}

/** Trust holds only for the steps that it was given to. */
function withEarnedTrust(text: string, winner: Version, loser: Version): string {
  if (winner.lesson.kind !== "skill") return text;
  const steps = stepsIn(parseNote(winner.path, text));
  const isEarned = [winner, loser].some(
    (side) => side.lesson.kind === "skill" && side.lesson.trust === "trusted" && stepsIn(noteOf(side)) === steps,
  );
  return isEarned ? text : (ifReadable(() => asProvisional(winner.lesson, text)) ?? text);
}

/** Against a side's own generated form, all that the other side has different counts as the other side's change. */
function join(winner: Version, loser: Version, base: ReadItem | undefined): Item | undefined {
  const isBaseMined = !base || (base.lesson.kind === "draft" && asMined(base.lesson));
  const start = isBaseMined ? (loser.generated ?? winner.generated ?? winner.common) : winner.common;
  const sides = { base: start ?? loser, ours: winner, theirs: loser };
  if (!start && !hasSameWords(winner, loser)) return undefined;
  const notes = { base: base ? evidenceNotes(base) : "", ours: evidenceNotes(winner), theirs: evidenceNotes(loser) };
  const written = hasOwnEvidence(winner) ? changedSide(notes, Object.is) : "theirs";
  const source = hasOwnEvidence(loser) ? written : "ours";
  const text = source && mergeNotes(mapSides(sides, noteOf), evidenceOf(noteOf(sides[source])));
  if (text === undefined) return undefined;
  const { merged, contested } = mergeByPath(mapSides(sides, ownFiles));
  for (const [name, versions] of contested) {
    const file = mergeTextFiles(versions);
    if (!file) return undefined;
    merged.set(name, file);
  }
  const records = [...winner.files].filter(([name]) => RECORDS.includes(name));
  const note = fileOf(withEarnedTrust(withTypedConfidence(text, winner, loser, base), winner, loser));
  return { path: winner.path, note, files: new Map([...merged, ...records]) };
}

/** A draft's projects follow it into the skill that the other machine made of it. */
function withScope(winner: Version, loser: Version, base: ReadItem | undefined): Item {
  const [own, other, before] = [winner, loser, base].map((item) => item?.lesson.projects.join(", "));
  if (own !== before || other === before) return winner;
  return { ...winner, note: fileOf(withFields(winner.lesson, { project: other ?? "" })) };
}

function settle(winner: Version, loser: Version, base: ReadItem | undefined, now: number): ContestResult {
  const [standing, lost] = [winner.lesson, loser.lesson];
  const joined = standing.kind === lost.kind ? join(winner, loser, base) : undefined;
  let item = joined ?? withScope(winner, loser, base);
  const isRenamed =
    !standing.archived && !lost.archived && standing.name === base?.lesson.name && lost.name !== standing.name;
  if (isRenamed) item = renamed(item, lost.name);
  const isOverruled = lost.kind === "skill" && !lost.archived && (standing.kind === "draft" || !!standing.archived);
  const isInSkill =
    lost.kind === "draft" &&
    standing.kind === "skill" &&
    !hasOwnEvidence(loser) &&
    hasSameWords(asPromoted(lost, loser.files), winner);
  const isKept = !joined && !isInSkill && (loser.isReworded || standing.kind === lost.kind);
  return {
    item,
    isOverruled,
    ...(isKept && {
      aside: setAside(loser, winner, { ...standing, name: isRenamed ? lost.name : standing.name }, now),
    }),
  };
}

/** One machine's curator demoted a skill, unaware that on the other the person had chosen to keep it. */
function keptSkill(items: Sides<ReadItem | undefined>, past: Past): ReadItem | undefined {
  const isKept = (side: Side, other: Side): boolean => {
    const [skill, draft] = [items[side]?.lesson, items[other]?.lesson];
    if (skill?.kind !== "skill" || skill.archived || draft?.kind !== "draft" || draft.archived) return false;
    return !!draft.hold?.startsWith(DEMOTED) && !past.isEdited(other, draft.path) && past.isApproved(side, skill.name);
  };
  return isKept("ours", "theirs") ? items.ours : isKept("theirs", "ours") ? items.theirs : undefined;
}

export function resolveItem(items: Sides<ReadItem | undefined>, past: Past): ContestResult {
  const kept = keptSkill(items, past);
  if (kept) return { item: kept };
  const { base } = items;
  const side = changedSide(items, isSameItem);
  // An undone promotion leaves no trace in the files.
  const mayBeUndone =
    items.ours && items.theirs && items.ours.lesson.kind !== items.theirs.lesson.kind && base?.lesson.kind === "draft";
  const unchanged = side === "ours" ? "theirs" : "ours";
  if (side && !(mayBeUndone && past.isReverted(unchanged, base.path))) return { item: items[side] };
  const ours = items.ours && toVersion(items.ours, "ours", items.theirs, base, past);
  const theirs = items.theirs && toVersion(items.theirs, "theirs", items.ours, base, past);
  if (!ours || !theirs) {
    // A removal stands, unless it would take a person's new words or decision with it.
    const left = (ours ?? theirs) as Version;
    const isDecided =
      left.lesson.kind !== base?.lesson.kind || (left.lesson.archived?.by === "person" && !base.lesson.archived);
    return { item: left.isReworded || isDecided ? left : undefined };
  }
  const [winner, loser] = prevails(theirs, ours, base?.lesson) ? [theirs, ours] : [ours, theirs];
  return settle(winner, loser, base, past.now);
}
