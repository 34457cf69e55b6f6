import type { Settings } from "../../vault-schema/settings.ts";
import { isAfter, latest } from "../../vault-schema/time.ts";
import { counted } from "../text/wording.ts";
import type { Use } from "./use/record.ts";
import { changesOf, type Version } from "./use/versions.ts";

export interface TrackRecord {
  /** Sessions in which it has worked since it last misfired. */
  worked: number;
  /** Sessions in which it has misfired since it last earned trust. */
  misfired: number;
  lastMisfire: string | undefined;
}

/** When the procedure last changed. What came before says nothing of the present one. */
export function procedureSince(versions: Version[]): string | undefined {
  return changesOf(versions, ({ outline }) => outline.steps).at(-1)?.at;
}

/** Counts from the last change of the procedure, or from a person's last word on trust, such as a revert. */
export function trackRecordOf(uses: Use[], versions: Version[], { skills }: Settings): TrackRecord {
  const setByPerson = changesOf(versions, ({ trust }) => trust).findLast(({ byPerson }) => byPerson);
  const since = latest([procedureSince(versions), setByPerson?.at]);
  const [worked, misfired] = [new Set<string>(), new Set<string>()];
  let lastMisfire: string | undefined;
  for (const { verdict, session, evidence } of uses.filter(({ at }) => isAfter(at, since))) {
    if (verdict === "misfired") {
      worked.clear();
      misfired.add(session);
      lastMisfire = evidence;
    } else if (verdict === "worked" && !misfired.has(session)) {
      worked.add(session);
      if (worked.size >= skills.trust_sessions) misfired.clear();
    }
  }
  return { worked: worked.size, misfired: misfired.size, lastMisfire };
}

export function hasEarnedTrust({ worked }: TrackRecord, { skills }: Settings): boolean {
  return worked >= Math.max(1, skills.trust_sessions);
}

/** Why a person should look at the skill, or nothing if it behaves. */
export function reviewReason({ misfired, lastMisfire }: TrackRecord, { skills }: Settings): string | undefined {
  if (misfired < Math.max(1, skills.misfire_sessions)) return undefined;
  return `it misfired in ${counted(misfired, "session")}, last when ${lastMisfire}`;
}
