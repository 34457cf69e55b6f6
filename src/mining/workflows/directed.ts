// Whether one of the project's own slash commands or skills already does a workflow.
import { commonest, countSessions, share } from "../../../vault-schema/tally.ts";
import { type Candidate, MIN_RECURRENCE, type Run } from "../discover/candidate.ts";
import type { Action } from "../timeline.ts";

/** Shares of a workflow's sessions. */
const DIRECTED = { some: 0.4, nearlyAll: 0.8 };
/**
 * A skill that stays loaded through most of the work is over a workflow by chance, unless it is this much likelier
 * there.
 */
const LIFT = 1.5;

export interface Director {
  name: string;
  /** The steps are the inside of that command or skill. */
  isAlways: boolean;
}

/** A mined skill bears its project's name, and is this very workflow. */
function isDirected({ anchor: { under, entry } }: Run): boolean {
  return under !== undefined && !under.startsWith(`${entry.project}-`);
}

export function directorOf({ runs, core }: Candidate, actions: Action[]): Director | undefined {
  const directed = commonest(runs.filter(isDirected), ({ anchor }) => anchor.under);
  const name = directed[0]?.anchor.under;
  if (name === undefined) return undefined;
  const own = countSessions(directed) / countSessions(runs);
  const isMostly = own >= DIRECTED.nearlyAll || countSessions(runs.filter((run) => !isDirected(run))) < 2;
  // A broad command, such as one that carries out a plan, may be over steps that the project takes anyway.
  const isTakenAnyway = ({ peers }: Action): boolean =>
    countSessions(peers.filter(({ step }) => !step.under)) >= MIN_RECURRENCE;
  const steps = core.flatMap((key) => runs.find(({ taken }) => taken.has(key))?.taken.get(key) ?? []);
  const isAlways = isMostly && !steps.every(isTakenAnyway);
  const others = actions.filter(({ key }) => !core.includes(key));
  const isOften = own >= DIRECTED.some && own >= LIFT * share(others, ({ under }) => under === name);
  return isAlways || isOften ? { name, isAlways } : undefined;
}
