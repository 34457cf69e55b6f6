import { partition } from "es-toolkit/array";
import { sumBy } from "../../../vault-schema/tally.ts";
import type { Digest } from "../../lifecycle/digest.ts";
import { type ForgeSummary, outcomeText } from "../../lifecycle/forge-summary.ts";
import type { SkillReport } from "../../lifecycle/report.ts";
import { originOf, stateOf, strikesOf, usesOf } from "../../lifecycle/report-words.ts";
import type { TrapReport } from "../../lifecycle/trap-report.ts";
import type { UseVerdict } from "../../lifecycle/use/record.ts";
import type { Report } from "../../looking/report.ts";
import { counted } from "../../text/wording.ts";
import type { Vault } from "../../vault/vault.ts";
import { printFacts } from "../prose.ts";
import { printTable } from "../table.ts";
import { print, type Style, styled } from "../terminal.ts";
import { printCosts } from "./costs.ts";
import { type NextStep, printNextSteps } from "./next-steps.ts";

const VERDICT_STYLES: Record<UseVerdict, Style> = { worked: "green", "no-op": "dim", misfired: "red", unknown: "dim" };

const LABEL_WIDTH = 11;

function printSummary(skill: SkillReport): void {
  print(styled("bold", skill.name), `  ${stateOf(skill)}`);
  printFacts({ "  origin": originOf(skill), "  trigger": skill.trigger, "  uses": usesOf(skill) }, LABEL_WIDTH);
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

export function printForges(forges: ForgeSummary[]): void {
  if (forges.length === 0) return;
  print();
  printTable(
    ["date", "run", "name", "status", "outcome"],
    forges.map((one) => [
      one.startedAt.slice(0, 10),
      one.scope,
      styled("bold", one.name),
      one.status,
      outcomeText(one),
    ]),
  );
}

export function printTraps(traps: TrapReport[]): void {
  for (const { line, handbook, liveSince, before, after } of traps) {
    print();
    const live = `in ${handbook} since ${liveSince.slice(0, 10)}`;
    const struck = `${strikesOf(before)} before; ${strikesOf(after)} after`;
    printFacts({ Trap: line, "  live": live, "  failed": struck }, LABEL_WIDTH);
  }
}

function weekOf({ promotions, lines, uses, ageing }: Digest): string {
  const used = sumBy(uses, ({ count }) => count);
  return [
    `${counted(promotions.length, "skill")} promoted`,
    `${counted(lines.length, "line")} added`,
    counted(used, "use"),
    ...(ageing.length > 0 ? [`${counted(ageing.length, "draft")} about to age out`] : []),
  ].join(", ");
}

function printTotals({ recordBegins, skills, lines, failures, agreement, digest }: Report): void {
  const live = skills.filter(({ tier, isHandbook }) => tier !== "archived" && !isHandbook).length;
  const { decisions, overruled } = agreement;
  const facts = {
    Live: `${counted(live, "skill")} and ${counted(lines, "handbook line")}`,
    Record: recordBegins ? `begins on ${recordBegins}` : "is empty; a scan begins it",
    Failures:
      failures.known > 0 ? `${failures.answered} answered by a known fix, of ${failures.known} that had one` : "",
    Curator: decisions > 0 ? `${counted(decisions, "decision")}, of which you overruled ${overruled}` : "",
    "This week": weekOf(digest),
  };
  printFacts(facts, LABEL_WIDTH);
}

function printSkills(skills: SkillReport[]): void {
  const [unused, others] = partition(skills, ({ uses, needsReview }) => uses.length === 0 && !needsReview);
  for (const skill of others) {
    print();
    printSummary(skill);
  }
  if (unused.length > 0) print();
  for (const skill of unused) print(styled("bold", skill.name), `  ${stateOf(skill)}; uses: ${usesOf(skill)}`);
}

/** `all` shows every row of the costs, and also the traps that no session has put to the test. */
export function printReport(vault: Vault, report: Report, all: boolean): void {
  const { recordBegins, skills, traps, forges } = report;
  if (skills.length + forges.length === 0 && !recordBegins) {
    print("There are no skills yet.");
    printNextSteps(vault, [["Read your history", "scan"]]);
    return;
  }
  printCosts(vault, report.costs, { all });
  printTotals(report);
  printSkills(skills);
  printTraps(traps.filter(({ after }) => all || after.sessions > 0));
  printForges(forges.filter((one) => one === forges.find(({ id, scope }) => id === one.id && scope === one.scope)));
  const first = skills.find(({ needsReview }) => needsReview) ?? skills.find(({ uses }) => uses.length > 0);
  const steps: NextStep[] = first ? [["See each use", "report", first.name]] : [];
  if (!all && report.costs.sessions > 0) steps.push(["See every row, with its entries", "report", "--all"]);
  printNextSteps(vault, steps);
}
