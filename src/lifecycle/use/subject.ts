import { appliesTo, type Skill } from "../../../vault-schema/contents.ts";
import type { HandbookSection } from "../../../vault-schema/finding.ts";
import { nameForHosts } from "../../../vault-schema/names.ts";
import { unique } from "../../../vault-schema/tally.ts";
import type { Told } from "../../agents/told.ts";
import type { Outline } from "../../procedure/index.ts";
import type { Month } from "./month.ts";
import { type Edition, editionsIn, type Version } from "./versions.ts";

/** A line of a handbook that has a note. */
export interface LiveLine {
  section: HandbookSection;
  since: string;
  outline: Outline;
}

/** What has reached agents with no load. */
export interface Advice {
  told: Omit<Told, "name">[];
  /** Empty unless it is a handbook. */
  lines: LiveLine[];
}

export interface SkillHistory {
  skill: Skill;
  /** Its name, and those that it had before. */
  names: string[];
  /** A person has brought it back. */
  restored: boolean;
  /** How often Wellworn itself has tried it on an agent. Such runs never reach the ledger. */
  probes: number;
  /** Oldest first, and never empty. */
  versions: Version[];
}

/** A skill as it was in one month. It is the cache key of that month's record, which later changes to the skill leave valid. */
export interface Subject extends Advice {
  /** Those of its names that were loaded in the month. */
  names: string[];
  /** It is meant for the month's project. */
  applies: boolean;
  since: string;
  until: string | undefined;
  editions: Edition[];
}

export function liveSince({ skill, versions }: SkillHistory): string {
  return skill.promotedAt ?? versions[0]?.at ?? "";
}

/** Nothing if the month cannot say anything of the skill. `month` is such as `2026-12`. */
export function subjectIn(
  history: SkillHistory & Advice,
  project: string,
  month: string,
  { loaded, sessions }: Month,
): Subject | undefined {
  const { skill, versions } = history;
  const [since, until] = [liveSince(history), skill.archived?.at];
  const names = unique(history.names.flatMap((name) => [name, nameForHosts(name)])).filter((name) =>
    loaded.includes(name),
  );
  const applies = appliesTo(skill, project);
  if (until !== undefined && until < month) return undefined;
  if (names.length === 0 && (!applies || since.slice(0, 7) > month)) return undefined;
  const editions = editionsIn(versions, month);
  const told = history.told.filter(({ session }) => sessions.includes(session));
  const lines = history.lines.filter((line) => line.since.slice(0, 7) <= month);
  return { names, applies, since, until: until?.startsWith(month) ? until : undefined, editions, told, lines };
}
