// A cure that was seldom tried at once. It shows across the project: runs without a setting meet the error, and runs
// with it do not.
import { bestBy, commonest, countSessions, share } from "../../../vault-schema/tally.ts";
import { bySetting } from "../templates/cells.ts";
import { type Action, passed } from "../timeline.ts";
import type { Attempt } from "./attempts.ts";
import { hasSameReach, ONLY_PRINTS_MORE, optionsOf } from "./differences.ts";
import type { Fix } from "./fixes.ts";

/** On each side of the comparison. */
const MIN_SESSIONS = 3;
/** The share of the runs that meet the error: at least this without the setting, and at most this with it. */
const STRUCK = { without: 0.4, with: 0.05 };

export interface Strike {
  failure: Action;
  line: string;
}

/** The strikes all have one signature. */
export function fixByContrast(all: Strike[]): Fix | undefined {
  const strikes = commonest(all, ({ failure }) => failure.key);
  const struck = new Set(strikes.map(({ failure }) => failure));
  const [first] = struck;
  if (!first || countSessions([...struck]) < MIN_SESSIONS) return undefined;
  const judged = first.peers.filter((run) => /^(?:ok|failed)$/.test(run.step.outcome) && hasSameReach(run, first));
  const lines = new Set(strikes.map(({ failure }) => failure.line));
  const fixes = [...bySetting(judged, ({ stem }) => (ONLY_PRINTS_MORE.test(stem) ? [] : stem))].flatMap(
    ([name, uses]): Fix[] => {
      const having = new Set(uses);
      // Elsewhere the error may have been avoided in another way.
      const without = judged.filter((run) => !having.has(run) && lines.has(run.line));
      const rateIn = (some: Action[]): number => share(some, (run) => struck.has(run));
      if (without.length === 0 || rateIn(without) < STRUCK.without || rateIn([...having]) > STRUCK.with) return [];
      // What went away without it, as a compile error does after an edit, was never its doing.
      const wentAway = ({ failure }: Strike): boolean =>
        without.some((run) => run.line === failure.line && run.index > failure.index && passed(run));
      if (share(strikes, wentAway) > 0.5) return [];
      // An option whose value is another each time, as a test's name is, never recurs.
      const cured = commonest(uses, (run) => optionsOf(run).get(name)).filter(passed);
      // Only a session that met the error and then took the setting up shows that one led to the other.
      const fixed = strikes.flatMap(({ failure, line }): Attempt[] => {
        const retry = cured.find((run) => run.line === failure.line && run.index > failure.index);
        if (!retry || having.has(failure)) return [];
        const differences = [{ kind: "add" as const, what: name, action: retry }];
        return [
          {
            failure,
            session: failure.session,
            line,
            retry,
            worked: true,
            inVain: 0,
            differences,
            hadEdits: false,
          },
        ];
      });
      const isProven = countSessions(cured) >= MIN_SESSIONS && countSessions(fixed) >= 2;
      return isProven ? [{ differences: fixed[0]?.differences ?? [], fixed, inVain: 0, otherwise: 0 }] : [];
    },
  );
  return bestBy(fixes, ({ fixed }) => countSessions(fixed));
}
