// Which lines fit into a handbook, and which make way.
import type { Draft } from "../../../vault-schema/contents.ts";
import { type HandbookLine, lineOf, MOST_CHARACTERS, sizeOf } from "../../handbook/read.ts";

/** Confidence drifts by a few points from scan to scan, and two lines must not take turns. */
const CLEARLY_BETTER = 5;

/** A line as the rulings so far have left it. */
export interface PlannedLine extends Pick<HandbookLine, "text" | "note"> {
  project: string | undefined;
}

/** Mined, added by the curator, and changed by nobody. Every other line is the person's, and stays. */
export function isCuratorsOwn({ archived, origin, edited }: Draft): boolean {
  return archived?.by === "curator" && origin === "mined" && !edited.text && !edited.confidence;
}

/** The fewest of the curator's weakest lines, up to `confidence`, that must go to leave `room`. Nothing if none would do. */
export function makeRoom(
  lines: PlannedLine[],
  room: number,
  confidence = Number.POSITIVE_INFINITY,
): Draft[] | undefined {
  let excess = lines.reduce((sum, { text }) => sum + sizeOf(text), room) - MOST_CHARACTERS;
  const weakest = lines
    .flatMap(({ note }) => (note && isCuratorsOwn(note) && (note.confidence ?? 0) <= confidence ? note : []))
    .sort((a, b) => (b.confidence ?? 0) - (a.confidence ?? 0))
    .reverse();
  const leaving = weakest.filter((note) => {
    if (excess <= 0) return false;
    excess -= sizeOf(lineOf(note) ?? "");
    return true;
  });
  return excess <= 0 ? leaving : undefined;
}

/** The lines that a draft's line would displace, or nothing if it cannot be made to fit. A person's choice beats any. */
export function displacedBy(draft: Draft, all: PlannedLine[], isPersons: boolean): Draft[] | undefined {
  const line = lineOf(draft) ?? "";
  const others = all.filter(({ project, text }) => project === draft.projects[0] && text !== line);
  return makeRoom(others, sizeOf(line), isPersons ? undefined : (draft.confidence ?? 0) - CLEARLY_BETTER);
}

export function displacedReason({ name }: Draft): string {
  return `its handbook is full, and it made way for ${name}`;
}
