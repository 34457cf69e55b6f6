// A cure that was seldom tried at once. It shows across the project: runs without a setting meet the error, and runs
// with it do not.
import { bestBy, commonest, countSessions, groupBy, share } from "../../../vault-schema/tally.ts";
import { type Action, passed } from "../timeline.ts";
import type { Attempt } from "./attempts.ts";
import { hasSameReach, optionsOf } from "./differences.ts";
import type { Fix } from "./fixes.ts";
import type { Runs } from "./necessity.ts";

/** On each side of the comparison. */
const MIN_SESSIONS = 3;
/** The share of the runs that meet the error: at least this without the setting, and at most this with it. */
const STRUCK = { without: 0.4, with: 0.05 };

export interface Strike {
  failure: Action;
  line: string;
}

/** Options and variables with their values. One whose value is another each time, as a test's name is, never recurs. */
function settingsOf(run: Action): { run: Action; name: string; whole: string }[] {
  return run.command ? [...optionsOf(run.command)].map(([name, whole]) => ({ run, name, whole })) : [];
}

/** The strikes all have one signature. */
export function fixByContrast(all: Strike[], runs: Runs): Fix | undefined {
  const strikes = commonest(all, ({ failure }) => failure.key);
  const struck = new Set(strikes.map(({ failure }) => failure));
  const [first] = struck;
  if (!first || countSessions([...struck]) < MIN_SESSIONS) return undefined;
  const judged = (runs.get(first.key) ?? []).filter(
    (run) => /^(?:ok|failed)$/.test(run.step.outcome) && hasSameReach(run, first),
  );
  const fixes = [...groupBy(judged.flatMap(settingsOf), ({ name }) => name)].flatMap(([name, uses]): Fix[] => {
    const having = new Set(uses.map(({ run }) => run));
    const without = judged.filter((run) => !having.has(run));
    const rateIn = (some: Action[]): number => share(some, (run) => struck.has(run));
    if (without.length === 0 || rateIn(without) < STRUCK.without || rateIn([...having]) > STRUCK.with) return [];
    const cured = commonest(uses, ({ whole }) => whole).flatMap(({ run }) => (passed(run) ? run : []));
    // Only a session that met the error and then took the setting up shows that one led to the other.
    const fixed = strikes.flatMap(({ failure, line }): Attempt[] => {
      const retry = cured.find((run) => run.line === failure.line && run.index > failure.index);
      if (!retry || having.has(failure)) return [];
      const differences = [{ kind: "add" as const, what: name, action: retry }];
      return [{ failure, session: failure.session, line, retry, worked: true, differences, hadEdits: false }];
    });
    const isProven = countSessions(cured) >= MIN_SESSIONS && countSessions(fixed) >= 2;
    return isProven ? [{ differences: fixed[0]?.differences ?? [], fixed, inVain: 0, otherwise: 0 }] : [];
  });
  return bestBy(fixes, ({ fixed }) => countSessions(fixed));
}
