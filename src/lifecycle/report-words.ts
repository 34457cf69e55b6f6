// A skill's report in words, for the terminal and the site.
import { counted } from "../text/wording.ts";
import type { SkillReport } from "./report.ts";
import type { Period } from "./trap-report.ts";
import { VERDICTS } from "./use/record.ts";

export function stateOf({ trust, tier, pinned, idle, unusedDays, isHandbook }: SkillReport): string {
  if (tier === "archived") return tier;
  const marks = [pinned && "pinned", idle && `idle for ${counted(unusedDays, "day")} of work`];
  return [isHandbook ? "handbook" : trust, tier, ...marks.filter(Boolean)].join(", ");
}

export function originOf(report: SkillReport): string {
  const { origin, promotedAt, promotedBy, daysToPromotion, activeAfter30Days } = report;
  if (report.isHandbook) return `begun on ${promotedAt.slice(0, 10)}`;
  const by = promotedBy === null ? "added" : `promoted by ${promotedBy === "person" ? "you" : "the curator"}`;
  const wait = daysToPromotion === null ? "" : `, ${counted(daysToPromotion, "day")} after it was first seen`;
  const later = activeAfter30Days === null ? "" : `; ${activeAfter30Days ? "still" : "not"} active after 30 days`;
  return `${origin === "person" ? "typed" : origin}, ${by} on ${promotedAt.slice(0, 10)}${wait}${later}`;
}

export function usesOf({ uses, verdicts, byHand, failedLoads, probes }: SkillReport): string {
  const judged = VERDICTS.flatMap((verdict) => (verdicts[verdict] > 0 ? `${verdicts[verdict]} ${verdict}` : []));
  return [
    uses.length > 0 ? `${uses.length} (${judged.join(", ")}), last on ${uses[0]?.at.slice(0, 10)}` : "none yet",
    byHand.length > 0 && `done by hand ${counted(byHand.length, "time")}`,
    failedLoads.length > 0 && counted(failedLoads.length, "failed load"),
    probes > 0 && counted(probes, "probe"),
  ]
    .filter(Boolean)
    .join("; ");
}

export function strikesOf({ sessions, strikes, perSession }: Period): string {
  return perSession === null ? "no session yet" : `${perSession.toFixed(2)} a session (${strikes} in ${sessions})`;
}
