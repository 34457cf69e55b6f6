// Commits that are worked out ahead of time. They hold a stand-in for the time, until they are made.
import type { Change, Commit } from "../../../vault-schema/change.ts";
import { decisionPrefix } from "../../../vault-schema/layout.ts";
import { DAY, timestamp } from "../../../vault-schema/time.ts";

/** So far ahead that no note has the stand-in of its own accord. */
const STAND_IN_AHEAD = 2_000_000 * DAY;

export interface Undated {
  commits: Commit[];
  standIn: number;
  /** The decisions of a plan are a millisecond apart, and all fall within this many. */
  span: number;
}

export function undated(span: number, commitsAt: (now: number) => Commit[]): Undated {
  const standIn = Date.parse(timestamp(Date.now() + STAND_IN_AHEAD));
  return { commits: commitsAt(standIn), standIn, span };
}

/** The commits as if they had been worked out now. */
export function dated({ commits, standIn, span }: Undated, now: number): Commit[] {
  const real = new Map<string, string>();
  for (let offset = 0; offset < span; offset++) {
    real.set(decisionPrefix(standIn + offset), decisionPrefix(now + offset));
    if (offset % 1000 === 0) real.set(timestamp(standIn + offset), timestamp(now + offset));
  }
  const standIns = new RegExp([...real.keys()].join("|"), "g");
  const put = (text: string): string => text.replace(standIns, (found) => real.get(found) ?? found);
  const datedChange = (change: Change): Change =>
    change.kind === "write" ? { ...change, path: put(change.path), content: put(String(change.content)) } : change;
  return commits.map((commit) => ({ ...commit, changes: commit.changes.map(datedChange) }));
}
