// How long a skill has lain unused. Only days of work on its projects count, so that a holiday ages nothing.
import { appliesTo } from "../../vault-schema/contents.ts";
import { latest } from "../../vault-schema/time.ts";
import { procedureSince } from "./trust.ts";
import type { UseRecord } from "./use/record.ts";
import { liveSince, type SkillHistory } from "./use/subject.ts";
import { changesOf } from "./use/versions.ts";

/** By project: the UTC days on which it was worked on. */
export type WorkDays = Record<string, string[]>;

export interface Idleness {
  /** False for a skill that a person approved, pinned or put into its tier. */
  onTimer: boolean;
  /** Days of work since it was last used, promoted, revised or brought back. */
  unusedDays: number;
  /** Days of work since then or since its work last came up, with or without it. */
  quietDays: number;
  /** The day from which `unusedDays` counts. */
  since: string;
}

export function idlenessOf(history: SkillHistory, record: UseRecord, workDays: WorkDays): Idleness {
  const { skill, versions } = history;
  const days = [
    ...new Set(Object.entries(workDays).flatMap(([project, own]) => (appliesTo(skill, project) ? own : []))),
  ];
  const daysAfter = (time = ""): number => days.filter((day) => day > time.slice(0, 10)).length;
  const moves = changesOf(versions, ({ tier }) => tier);
  const returned = moves.findLast(({ tier }) => tier === "hot");
  const used = latest([liveSince(history), returned?.at, procedureSince(versions), record.uses.at(-1)?.at]);
  const isPersons = skill.promotedBy !== "curator" || moves.at(-1)?.byPerson || history.restored;
  return {
    onTimer: !isPersons && !isPinned(skill),
    unusedDays: daysAfter(used),
    quietDays: daysAfter(latest([used, record.byHand.at(-1)?.at, record.failures.at(-1)?.at])),
    since: used?.slice(0, 10) ?? "",
  };
}

export function isPinned({ metadata }: SkillHistory["skill"]): boolean {
  return /^(?:true|yes|on)$/i.test(metadata.pinned ?? "");
}
