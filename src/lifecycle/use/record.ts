// What the ledger says of a skill. All of it is derived, and plain data, so that it can be cached.

export const VERDICTS = ["worked", "no-op", "misfired", "unknown"] as const;
export type UseVerdict = (typeof VERDICTS)[number];

/** One ledger entry in which something happened. */
export interface Occasion {
  at: string;
  path: string;
  title: string;
  session: string;
  host: string;
  project: string;
}

/** One way in which a run differed from the procedure. Steps go by their keys. */
export type Departure =
  | { kind: "add"; key: string; after: string | undefined }
  | { kind: "replace"; key: string; by: string }
  | { kind: "option"; key: string; option: string }
  | { kind: "drop"; key: string };

/** The skill's work, done with or without it. */
export interface Run extends Occasion {
  departures: Departure[];
}

export interface Use extends Run {
  verdict: UseVerdict;
  /** Why, in a sentence. Backticks mark code. */
  evidence: string;
}

/** An error for which the skill has a fix. */
export interface KnownFailure extends Occasion {
  /** Tells it from the entry's other failures, when two skills know the same fix. */
  step: number;
  /** The agent was told the fix or had loaded the skill, took the fix, and it worked. */
  answered: boolean;
}

/** Each list is oldest first. */
export interface UseRecord {
  uses: Use[];
  byHand: Run[];
  failedLoads: Occasion[];
  failures: KnownFailure[];
}

export function joinRecords(records: UseRecord[]): UseRecord {
  return {
    uses: oldestFirst(records.flatMap(({ uses }) => uses)),
    byHand: oldestFirst(records.flatMap(({ byHand }) => byHand)),
    failedLoads: oldestFirst(records.flatMap(({ failedLoads }) => failedLoads)),
    failures: oldestFirst(records.flatMap(({ failures }) => failures)),
  };
}

export function oldestFirst<T extends Occasion>(occasions: T[]): T[] {
  return occasions.toSorted((a, b) => Date.parse(a.at) - Date.parse(b.at) || (a.path < b.path ? -1 : 1));
}
