// Whether the skills pay off, as plain data for `report` and the site.

import type { Skill } from "../../vault-schema/contents.ts";
import type { Settings } from "../../vault-schema/settings.ts";
import { DAY, daysSince } from "../../vault-schema/time.ts";
import { isHandbook } from "../handbook/read.ts";
import { isPinned, type WorkDays } from "./idleness.ts";
import { isIdle, standingOf } from "./standing.ts";
import { triggerOf } from "./trigger.ts";
import { reviewReason } from "./trust.ts";
import { type Occasion, type Use, type UseRecord, type UseVerdict, VERDICTS } from "./use/record.ts";
import { liveSince, type SkillHistory } from "./use/subject.ts";

const SURVIVAL_DAYS = 30;

/** A skill's history, with what the ledger says of it. */
export interface Life extends SkillHistory {
  record: UseRecord;
}

export interface SkillReport extends Pick<Skill, "name" | "path" | "projects" | "origin" | "trust" | "tier"> {
  /** Its lines have origins of their own, and it earns no trust as a whole. */
  isHandbook?: true;
  category: string | null;
  trigger: string;
  pinned: boolean;
  idle: boolean;
  /** Days of work on its projects since it was last used. */
  unusedDays: number;
  /** Why a person should look at it. */
  needsReview: string | null;
  promotedAt: string;
  promotedBy: Skill["promotedBy"] | null;
  /** From the first run that its evidence lists. */
  daysToPromotion: number | null;
  /** Null until 30 days have passed. Active is hot, and not archived. */
  activeAfter30Days: boolean | null;
  /** Newest first, as are `byHand` and `failedLoads`. */
  uses: Omit<Use, "departures">[];
  verdicts: Record<UseVerdict, number>;
  byHand: Occasion[];
  failedLoads: Occasion[];
  probes: number;
}

export function countVerdicts(uses: Pick<Use, "verdict">[]): Record<UseVerdict, number> {
  const counts = VERDICTS.map((verdict) => [verdict, uses.filter((use) => use.verdict === verdict).length]);
  return Object.fromEntries(counts);
}

function daysToPromotion(life: Life): number | null {
  const [first] = life.skill.runs.flatMap(({ path }) => /\/(\d{4}-\d\d-\d\d)-[^/]*$/.exec(path)?.[1] ?? []).sort();
  return first ? Math.max(0, Math.floor(daysSince(first, Date.parse(liveSince(life))))) : null;
}

function wasActiveLater(life: Life, now: number): boolean | null {
  const then = Date.parse(liveSince(life)) + SURVIVAL_DAYS * DAY;
  const { archived } = life.skill;
  if (archived && !(Date.parse(archived.at ?? "") > then)) return false;
  if (then > now) return null;
  return (life.versions.findLast(({ at }) => Date.parse(at) <= then) ?? life.versions[0])?.tier === "hot";
}

function newestFirst<T extends Occasion>(runs: (T & { departures?: unknown })[]): Omit<T, "departures">[] {
  return runs.map(({ departures: _, ...rest }) => rest as Omit<T, "departures">).reverse();
}

export function skillReport(life: Life, workDays: WorkDays, settings: Settings, now: number): SkillReport {
  const { skill, record } = life;
  const { name, path, projects, origin, trust, tier } = skill;
  const standing = standingOf(life, record, workDays, settings);
  return {
    ...{ name, path, projects, origin, trust, tier },
    ...(isHandbook(skill) && { isHandbook: true }),
    category: skill.category ?? null,
    trigger: triggerOf(skill),
    pinned: isPinned(skill),
    idle: tier === "hot" && isIdle(standing, settings),
    unusedDays: standing.unusedDays,
    needsReview: (!skill.archived && reviewReason(standing, settings)) || null,
    promotedAt: liveSince(life),
    promotedBy: skill.promotedBy ?? null,
    daysToPromotion: daysToPromotion(life),
    activeAfter30Days: wasActiveLater(life, now),
    uses: newestFirst(record.uses),
    verdicts: countVerdicts(record.uses),
    byHand: newestFirst(record.byHand),
    failedLoads: newestFirst(record.failedLoads),
    probes: life.probes,
  };
}

/** Failures for which a skill had a fix, and those of them that the fix then answered. */
export function knownFailures(lives: Life[]): { known: number; answered: number } {
  const failures = lives.flatMap(({ record }) => record.failures);
  const count = (some: typeof failures): number => new Set(some.map(({ path, step }) => `${path} ${step}`)).size;
  return { known: count(failures), answered: count(failures.filter(({ answered }) => answered)) };
}
