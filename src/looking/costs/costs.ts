// What keeps costing a person, as plain data for the terminal and the site.

/** What Wellworn does about a row, or would do. */
export interface Answer {
  /** `known`: another skill or line says it already. `none`: Wellworn has nothing for it. */
  state: "live" | "ready" | "waiting" | "unready" | "known" | "dismissed" | "none";
  words: string;
  /** The draft, skill or handbook line. */
  note?: { name: string; path: string };
  /** What follows `wellworn` in the command that takes it further. */
  command?: string[];
}

/** Calls and seconds are lower bounds, and no call counts for two failures. */
export interface Toll {
  sessions: number;
  times: number;
  calls: number;
  seconds: number;
  /** Paths in the ledger, newest first. */
  entries: string[];
}

export interface Failure extends Toll {
  project: string;
  error: string;
  /** The command that failed, if it was mostly one. */
  command?: string;
  last: string;
  answer: Answer;
}

/** Something that the person keeps saying, or a routine that keeps being gone through. */
export interface Habit extends Pick<Toll, "sessions" | "entries"> {
  text: string;
  projects: string[];
  answer: Answer;
}

/** The sessions that began in one week. */
export interface Week extends Pick<Toll, "sessions" | "entries"> {
  /** Its Monday, in local time, as `2026-12-28`. */
  start: string;
  /** Failures that an earlier session had met already. `entries` are theirs. */
  repeats: number;
  /** Null without a session. */
  perSession: number | null;
}

export interface WentLive {
  at: string;
  name: string;
  path: string;
  kind: "line" | "skill";
}

/** Each list is whole. Rows come worst first, and times oldest first. */
export interface Costs {
  sessions: number;
  projects: string[];
  /** When the first and the last session began. */
  from: string | null;
  to: string | null;
  /** Of all `failures`. */
  total: Toll;
  failures: Failure[];
  sayings: Habit[];
  routines: Habit[];
  weeks: Week[];
  wentLive: WentLive[];
}
