import type { Draft } from "../../vault-schema/contents.ts";
import { DAY, daysSince, isAfter, timestamp } from "../../vault-schema/time.ts";
import { lastActive } from "../curator/readiness.ts";
import type { Situation, Verdict } from "../curator/verdict.ts";
import { liveNotes } from "../handbook/read.ts";
import { countVerdicts, type SkillReport } from "./report.ts";

const WEEK_DAYS = 7;

/** The last seven days, and what the next seven hold. */
export interface Digest {
  since: string;
  promotions: Pick<SkillReport, "name" | "path" | "promotedAt" | "promotedBy">[];
  /** The lines that came into a handbook, and still stand there. */
  lines: Pick<Draft, "name" | "path">[];
  /** The most used first. */
  uses: (Pick<SkillReport, "name" | "path" | "verdicts"> & { count: number })[];
  /** Drafts that will be archived unless evidence or an edit comes, the soonest first. */
  ageing: (Pick<Draft, "name" | "path"> & { daysLeft: number })[];
}

function ageing(verdicts: Verdict[], { history, settings, now }: Situation): Digest["ageing"] {
  return verdicts
    .filter(
      (verdict) =>
        (verdict.action === "keep" && !verdict.queued) || ("cause" in verdict && verdict.cause === "expired"),
    )
    .map(({ draft }) => {
      const age = daysSince(lastActive(draft, history) ?? timestamp(now), now);
      return {
        name: draft.name,
        path: draft.path,
        daysLeft: Math.max(0, Math.ceil(settings.curator.archive_days - age)),
      };
    })
    .filter(({ daysLeft }) => daysLeft <= WEEK_DAYS)
    .sort((a, b) => a.daysLeft - b.daysLeft);
}

export function weeklyDigest(skills: SkillReport[], verdicts: Verdict[], situation: Situation): Digest {
  const since = timestamp(situation.now - WEEK_DAYS * DAY);
  const uses = skills.flatMap(({ name, path, uses: all }) => {
    const recent = all.filter(({ at }) => isAfter(at, since));
    return recent.length > 0 ? [{ name, path, count: recent.length, verdicts: countVerdicts(recent) }] : [];
  });
  return {
    since,
    promotions: skills
      .filter(({ promotedAt, isHandbook }) => !isHandbook && isAfter(promotedAt, since))
      .map(({ name, path, promotedAt, promotedBy }) => ({ name, path, promotedAt, promotedBy })),
    lines: liveNotes(situation.contents).flatMap(({ name, path, archived }) =>
      archived?.at && isAfter(archived.at, since) ? { name, path } : [],
    ),
    uses: uses.sort((a, b) => b.count - a.count),
    ageing: ageing(verdicts, situation),
  };
}
