// When the curator could next decide otherwise, with nothing changed but the time.
import { DAY } from "../../vault-schema/time.ts";
import type { FullPlan } from "../curating/curate.ts";
import { lastActive } from "../curator/readiness.ts";

function after(time: string | undefined, days: number): number {
  return Date.parse(time ?? "") + days * DAY;
}

export function nextDeadline({ situation, verdicts, dueAt }: FullPlan): number {
  const { contents, decisions, history, settings, now } = situation;
  const { archive_days, promotion_days, remind_days } = settings.curator;
  const isAnyQueued = verdicts.some((verdict) => verdict.action === "keep" && verdict.queued);
  const deadlines = [
    dueAt ?? 0,
    ...verdicts
      .filter(({ action }) => action !== "hold")
      .map(({ draft }) => after(lastActive(draft, history), archive_days)),
    ...(isAnyQueued ? decisions.map(({ at }) => after(at, promotion_days)) : []),
    ...contents.archive.map(({ archived }) => (archived?.cause === "rejected" ? after(archived.at, remind_days) : 0)),
  ];
  return deadlines.filter((time) => time >= now).reduce((a, b) => Math.min(a, b), Number.MAX_SAFE_INTEGER);
}
