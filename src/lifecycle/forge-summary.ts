// Forges in a line each, for `report` and the site.
import type { Check, ForgeRecord } from "../../vault-schema/forge-record.ts";
import { counted } from "../text/wording.ts";
import type { Progress } from "../vault/forge-progress.ts";

export interface ForgeSummary extends Pick<ForgeRecord, "path" | "name" | "id" | "scope" | "reason" | "calls"> {
  status: Exclude<ForgeRecord["status"], "open"> | "running" | "interrupted";
  startedAt: string;
  costUsd: number | null;
  checks: Record<Check["outcome"], number>;
}

export function tally(checks: Check[]): ForgeSummary["checks"] {
  const counts = { passed: 0, failed: 0, unmeasured: 0 };
  for (const { outcome } of checks) counts[outcome]++;
  return counts;
}

export function summaryOf(record: ForgeRecord, running: Progress[] = []): ForgeSummary {
  const { path, name, id, scope, status, reason, calls } = record;
  const progress = running.find((one) => one.record === path);
  return {
    ...{ path, name, id, scope, calls },
    status: status === "open" ? (progress ? "running" : "interrupted") : status,
    reason: progress?.stage ?? (reason || "it can be resumed or closed"),
    startedAt: record.started_at,
    costUsd: record.cost_usd ?? null,
    checks: tally(record.checks),
  };
}

/** Such as "7 passed, 2 unmeasured". */
function tallyText(counts: ForgeSummary["checks"]): string {
  return Object.entries(counts)
    .flatMap(([outcome, number]) => (number > 0 ? `${number} ${outcome}` : []))
    .join(", ");
}

export function outcomeText({ reason, checks }: Pick<ForgeSummary, "reason" | "checks">): string {
  return tallyText(checks) ? `${reason} (checks: ${tallyText(checks)})` : reason;
}

export function costText({ calls, costUsd }: ForgeSummary): string {
  return `${counted(calls, "call")}${costUsd === null ? "" : `, $${costUsd.toFixed(2)}`}`;
}
