// What a handbook's page, and the page of a line's note, have beyond those of a skill and a draft.
import type { Draft, Skill } from "../../../vault-schema/contents.ts";
import { faultText } from "../../../vault-schema/user-error.ts";
import { isPortable } from "../../deciding/lines.ts";
import { faultsOf } from "../../handbook/faults.ts";
import type { Handbook } from "../../handbook/read.ts";
import { addedText, groundsOf, sectionTitle } from "../../handbook/wording.ts";
import type { LessonPage, LineRow } from "../page.ts";
import { handleOf, lessonLink } from "../rows.ts";
import { commandFor, type Snapshot } from "../snapshot.ts";

export type WrittenLine = Omit<LineRow, "prose"> & { text: string };

function handbookOf({ handbooks }: Snapshot, lesson: Draft | Skill): Handbook | undefined {
  return handbooks.find(({ skill, lines }) => skill === lesson || lines.some(({ note }) => note === lesson));
}

export function writtenLines(snapshot: Snapshot, lesson: Draft | Skill): WrittenLine[] {
  const lines = lesson.kind === "skill" ? (handbookOf(snapshot, lesson)?.lines ?? []) : [];
  return lines.map(({ section, text, note }) => ({
    section: sectionTitle(section),
    text,
    note: note && lessonLink(note),
    grounds: groundsOf(note),
  }));
}

/** The parts of the frame that differ. Nothing for any other draft or skill. */
export function handbookFrame(snapshot: Snapshot, lesson: Draft | Skill): Partial<LessonPage> {
  const handbook = handbookOf(snapshot, lesson);
  if (!handbook) return {};
  const handle = handleOf(snapshot, lesson);
  const dismiss = commandFor(snapshot, "Dismiss", "dismiss", handle);
  if (lesson.kind === "skill") {
    const [fault] = faultsOf(handbook);
    const notice = fault && { word: "hold", label: "Needs mending", reason: faultText(fault) };
    return { kind: "handbook", badges: lesson.tier === "hot" ? [] : [lesson.tier], notice, commands: [dismiss] };
  }
  const widen = isPortable(lesson) ? [commandFor(snapshot, "Tell it in every project", "scope", handle)] : [];
  return {
    kind: "line",
    isArchived: false,
    badges: [],
    notice: { word: "promote", label: `Live in ${handbook.skill.name}`, reason: addedText(lesson) },
    commands: [...widen, dismiss],
  };
}
