// A trap whose cure was not typed alike in two sessions: one used `-t main` and one `--tenant main`, or one gave up where
// others knew the right form. A cure proves itself if nothing else changed between the failure and the pass.
import { bestBy, commonest, countSessions, groupBy } from "../../../vault-schema/tally.ts";
import { cellsOf, startOf } from "../templates/cells.ts";
import { passed } from "../timeline.ts";
import type { Attempt } from "./attempts.ts";
import type { Strike } from "./contrast.ts";
import { caseOf, type Fix, idOf, MIN_SESSIONS, triesInVain } from "./fixes.ts";
import { alwaysFailsWithout, changesCommand, isNeeded, passesWith } from "./necessity.ts";
import { gistOf } from "./signature.ts";

/** In steps, from the failure to the pass. */
const AT_ONCE = 3;

function isCuredAtOnce({ failure, retry, hadEdits, differences }: Attempt): boolean {
  const [before, after] = [failure, retry].map((run) => cellsOf(run).operands.map(({ value }) => value));
  const isSameWork = !failure.command?.classification.check || String(before) === String(after);
  return passed(retry) && !hadEdits && retry.index - failure.index <= AT_ONCE && differences.length > 0 && isSameWork;
}

/** The strikes and the attempts all have one signature. */
export function fixInAnyWay(strikes: Strike[], attempts: Attempt[]): Fix | undefined {
  const worked = attempts.filter((attempt) => attempt.worked);
  const fixed = bestBy(groupBy(worked.filter(isCuredAtOnce), caseOf).values(), countSessions) ?? [];
  const corrections = fixed.flatMap(({ differences }) => differences.find(changesCommand) ?? []);
  const told = commonest(corrections.toReversed(), idOf)[0];
  if (!told || !fixed[0]) return undefined;
  // The wrong folder or launcher fails whichever command of the program is run.
  const isOfStart = told.kind === "folder" || told.kind === "program";
  const likeness = (strike: Strike): string =>
    isOfStart ? `${startOf(strike.failure)} ${gistOf(strike.line)}` : caseOf(strike);
  const same = likeness(fixed[0]);
  const struck = strikes.flatMap((strike) => (likeness(strike) === same ? strike.failure : []));
  const isProven = [struck, countSessions(fixed) > 1 ? fixed : passesWith(told)].every(
    (seen) => countSessions(seen) >= MIN_SESSIONS,
  );
  // With one session to go by, nothing else may have been done in between.
  const isAlone = countSessions(fixed) > 1 || fixed.some(({ differences }) => differences.every(changesCommand));
  if (!isProven || !isAlone || !isNeeded(told, fixed) || !alwaysFailsWithout(told, fixed)) return undefined;
  return {
    differences: [told],
    fixed,
    struck,
    inVain: triesInVain(attempts, told),
    otherwise: worked.length - fixed.length,
  };
}
