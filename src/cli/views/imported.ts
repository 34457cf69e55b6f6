import { shownPath } from "../../agents/own-command.ts";
import { describeRisk, type LessonRisk, risksOf } from "../../curator/risks.ts";
import type { Import, Imported } from "../../sharing/import/import.ts";
import type { Inspection } from "../../sharing/import/inspection.ts";
import { counted } from "../../text/wording.ts";
import { print, styled, warn } from "../terminal.ts";
import { noticesOf } from "./inspection.ts";

export interface Inspected extends Imported {
  /** Absent for a skill that the vault held already, and that no question is asked about. */
  review?: { inspection: Inspection; effects: string; risks: LessonRisk[] };
}

function standing({ outcome, lesson, ownName }: Imported): string {
  if (outcome === "revision") return "another version of this skill, waits for you";
  if (outcome === "update") return "another version of this draft, waits for you";
  if (outcome === "new") return lesson.name === ownName ? "waits for you" : `waits for you; ${ownName} was taken`;
  return lesson.archived ? "in the archive already; `restore` brings it back" : "in the vault already";
}

export function printImported(inspected: Inspected[], { refused, passedOver }: Import): void {
  for (const one of inspected) {
    const { lesson, review, leftOut } = one;
    print(styled("bold", lesson.name), "  ", styled("dim", standing(one)));
    if (!review) continue;
    print(`  ${review.effects}`);
    for (const risk of risksOf({ ...lesson, files: [] })) print(styled("red", `  Risk: ${describeRisk(risk)}`));
    const notices = [
      ...noticesOf(review.inspection),
      ...(leftOut.length > 0 ? [`Left out: ${leftOut.join(", ")}`] : []),
    ];
    for (const notice of notices) print(styled("yellow", notice.replace(/^/gm, "  ")));
  }
  for (const { source, reason } of refused) warn(`Refused ${shownPath(source)}: ${reason}`);
  if (passedOver.length > 0) warn(`Only skills are imported, and not ${passedOver.map(shownPath).join(", ")}`);
  const fresh = inspected.filter(({ outcome }) => outcome !== "unchanged").length;
  const counts = [
    `${counted(fresh, "skill")} imported`,
    inspected.length > fresh && `${inspected.length - fresh} unchanged`,
    refused.length > 0 && `${refused.length} refused`,
  ];
  print(`${inspected.length > 0 ? "\n" : ""}${counts.filter(Boolean).join(", ")}.`);
}

export function importedJson({ lesson, source, outcome, leftOut, review }: Inspected): Record<string, unknown> {
  const found = review && { effects: review.effects, risks: review.risks, ...review.inspection };
  return { name: lesson.name, path: lesson.path, source, outcome, leftOut, ...found };
}
