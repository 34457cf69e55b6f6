import type { Report } from "../../actions/report.ts";
import type { Digest } from "../../lifecycle/digest.ts";
import type { SkillReport } from "../../lifecycle/report.ts";
import { type UseVerdict, VERDICTS } from "../../lifecycle/use/record.ts";
import type { Vault } from "../../vault/vault.ts";
import { printTable } from "../table.ts";
import { counted, print, type Style, styled } from "../terminal.ts";
import { printNextSteps } from "./plan.ts";

const VERDICT_STYLES: Record<UseVerdict, Style> = { worked: "green", "no-op": "dim", misfired: "red", unknown: "dim" };

function stateOf({ trust, tier, pinned, idle, unusedDays }: SkillReport): string {
  if (tier === "archived") return tier;
  const marks = [pinned && "pinned", idle && `idle for ${counted(unusedDays, "day")} of work`];
  return [trust, tier, ...marks.filter(Boolean)].join(", ");
}

function originOf({ origin, promotedAt, promotedBy, daysToPromotion, activeAfter30Days }: SkillReport): string {
  const by = promotedBy === null ? "added" : `promoted by ${promotedBy === "person" ? "you" : "the curator"}`;
  const wait = daysToPromotion === null ? "" : `, ${counted(daysToPromotion, "day")} after it was first seen`;
  const later = activeAfter30Days === null ? "" : `; ${activeAfter30Days ? "still" : "not"} active after 30 days`;
  return `${origin === "person" ? "typed" : origin}, ${by} on ${promotedAt.slice(0, 10)}${wait}${later}`;
}

function usesOf({ uses, verdicts, byHand, failedLoads, probes }: SkillReport): string {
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

function printFact(label: string, text: string): void {
  print(styled("dim", label.padEnd(11)), text);
}

function printSummary(skill: SkillReport): void {
  print(styled("bold", skill.name), `  ${stateOf(skill)}`);
  printFact("  origin", originOf(skill));
  printFact("  trigger", skill.trigger);
  printFact("  uses", usesOf(skill));
  if (skill.needsReview) print(styled("yellow", "  review   "), skill.needsReview);
}

export function printSkillReport(skill: SkillReport): void {
  printSummary(skill);
  const rows = [
    ...skill.uses.map((use) => ({ ...use, what: styled(VERDICT_STYLES[use.verdict], use.verdict), why: use.evidence })),
    ...skill.byHand.map((run) => ({ ...run, what: "by hand", why: run.title })),
    ...skill.failedLoads.map((load) => ({ ...load, what: "failed load", why: load.title })),
  ].sort((a, b) => Date.parse(b.at) - Date.parse(a.at));
  if (rows.length === 0) return;
  print();
  printTable(
    ["date", "host", "entry", "verdict", "evidence"],
    rows.map(({ at, host, path, what, why }) => [at.slice(0, 10), host, path.slice(-15, -3), what, why]),
  );
}

function weekOf({ promotions, uses, ageing }: Digest): string {
  const used = uses.reduce((sum, { count }) => sum + count, 0);
  return `${counted(promotions.length, "promotion")}, ${counted(used, "use")}, ${counted(ageing.length, "draft")} about to age out`;
}

export function printReport(vault: Vault, { recordBegins, skills, failures, agreement, digest }: Report): void {
  if (skills.length === 0) print("There are no skills yet.\n");
  for (const skill of skills) {
    printSummary(skill);
    print();
  }
  const { decisions, overruled } = agreement;
  printFact("Record", recordBegins ? `begins on ${recordBegins}` : "is empty; a scan begins it");
  printFact("Failures", `${failures.answered} answered by a known fix, of ${failures.known} that had one`);
  printFact("Curator", `you let ${decisions - overruled} of its ${counted(decisions, "decision")} stand`);
  printFact("This week", weekOf(digest));
  const first = skills.find(({ needsReview }) => needsReview) ?? skills.find(({ uses }) => uses.length > 0);
  printNextSteps(vault, first ? [["See each use", "report", first.name]] : []);
}
