import type { Import, Imported } from "../../actions/share/import.ts";
import { shownPath } from "../../agents/own-command.ts";
import { describeRisk, risksOf } from "../../curator/risks.ts";
import type { Inspection } from "../../sharing/import/inspection.ts";
import { counted } from "../../text/wording.ts";
import { print, styled, warn } from "../terminal.ts";
import { effectsText } from "./guide.ts";
import { noticesOf } from "./inspection.ts";

export interface Inspected extends Imported {
  /** Absent for a skill that the vault held already, and that no question is asked about. */
  inspection?: Inspection | undefined;
}

function standing({ outcome, guide, ownName }: Imported): string {
  if (outcome === "revision") return "another version of this skill, held for review";
  if (outcome === "update") return "another version of this draft, held for review";
  if (outcome === "new") return guide.name === ownName ? "held for review" : `held for review; ${ownName} was taken`;
  return guide.archived ? "in the archive already; `restore` brings it back" : "in the vault already";
}

export function printImported(inspected: Inspected[], { refused, passedOver }: Import): void {
  for (const one of inspected) {
    const { guide, inspection, leftOut } = one;
    print(styled("bold", guide.name), "  ", styled("dim", standing(one)));
    if (!inspection) continue;
    print(`  ${effectsText(guide)}`);
    for (const risk of risksOf({ ...guide, files: [] })) print(styled("red", `  Risk: ${describeRisk(risk)}`));
    const notices = [...noticesOf(inspection), ...(leftOut.length > 0 ? [`Left out: ${leftOut.join(", ")}`] : [])];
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

export function importedJson({ guide, source, outcome, leftOut, inspection }: Inspected): Record<string, unknown> {
  const review = inspection && { effects: effectsText(guide), risks: risksOf(guide), ...inspection };
  return { name: guide.name, path: guide.path, source, outcome, leftOut, ...review };
}
