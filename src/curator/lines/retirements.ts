// A line that only the curator let out stays out only while the curator would still add it.
import type { Draft } from "../../../vault-schema/contents.ts";
import { groupBy } from "../../../vault-schema/tally.ts";
import { handbookName } from "../../handbook/read.ts";
import { objectionTo } from "../objections.ts";
import type { Ruling, Situation, Verdict } from "../verdict.ts";
import { saysTheSame } from "./likeness.ts";
import { isCuratorsOwn, makeRoom, type PlannedLine } from "./room.ts";
import { dismissedAs, plannedLines } from "./rules.ts";

function retirementOf(note: Draft, lines: PlannedLine[], situation: Situation): Ruling | undefined {
  const { gone, dismissed, refused, settings } = situation;
  if (note.status === "rejected")
    return { action: "retire", cause: "rejected", by: "person", reason: "you dismissed it" };
  if (!isCuratorsOwn(note)) return undefined;
  const turnedDown = dismissedAs(note, dismissed);
  if (turnedDown) return { action: "retire", cause: "rejected", reason: turnedDown };
  const missing = gone?.get(note.path);
  if (missing) return { action: "retire", cause: "expired", reason: missing };
  const { archive_confidence } = settings.curator;
  if ((note.confidence ?? 0) < archive_confidence)
    return { action: "retire", cause: "weak", reason: `confidence ${note.confidence} is under ${archive_confidence}` };
  if (lines.some((line) => !line.project && line.note && line.note !== note && saysTheSame(note, line.note)))
    return { action: "retire", cause: "duplicate", reason: `${handbookName(undefined)} says it for every project` };
  const objection = objectionTo(note, refused);
  return objection && { action: "retire", reason: `it would now wait for you: ${objection.text}` };
}

/** A person's own lines, or those of another machine, may have filled a handbook past its limit. */
function overflow(lines: PlannedLine[]): Verdict[] {
  return [...groupBy(lines, ({ project }) => handbookName(project))].flatMap(([name, own]) =>
    (makeRoom(own, 0) ?? []).map((draft): Verdict => ({ draft, action: "retire", reason: `${name} is full` })),
  );
}

export function planRetirements(situation: Situation): Verdict[] {
  const lines = plannedLines(situation.contents);
  const verdicts = lines.flatMap(({ note }): Verdict[] => {
    const ruling = note && retirementOf(note, lines, situation);
    return note && ruling ? [{ ...ruling, draft: note }] : [];
  });
  return [...verdicts, ...overflow(lines.filter(({ note }) => !verdicts.some(({ draft }) => draft === note)))];
}
