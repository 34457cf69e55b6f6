import type { Settings } from "../../vault-schema/settings.ts";
import { type Drift, driftOf } from "./drift.ts";
import { type Idleness, idlenessOf, type WorkDays } from "./idleness.ts";
import { procedureSince, type TrackRecord, trackRecordOf } from "./trust.ts";
import type { UseRecord } from "./use/record.ts";
import type { SkillHistory } from "./use/subject.ts";

/** All that the curator needs of a skill's record. It stays small however long the ledger grows. */
export interface Standing extends TrackRecord, Idleness {
  drift: Drift | undefined;
}

export function standingOf(history: SkillHistory, record: UseRecord, workDays: WorkDays, settings: Settings): Standing {
  return {
    ...trackRecordOf(record.uses, history.versions, settings),
    ...idlenessOf(history, record, workDays),
    drift: driftOf(record, procedureSince(history.versions), settings.skills.drift_sessions),
  };
}

export function isIdle({ onTimer, unusedDays }: Idleness, { skills }: Settings): boolean {
  return onTimer && unusedDays >= skills.idle_days;
}
