// One trap that each session cured in its own way: with `-t main` and `--tenant main`, or with a variable set inline and
// exported. Each such cure proves itself, since nothing else changed between the failure and the pass.
import { bestBy, commonest, countSessions, groupBy } from "../../../vault-schema/tally.ts";
import { cellsOf } from "../templates/cells.ts";
import { passed } from "../timeline.ts";
import type { Attempt } from "./attempts.ts";
import { caseOf, type Fix, idOf, MIN_SESSIONS } from "./fixes.ts";
import { alwaysFailsWithout, changesCommand, isNeeded } from "./necessity.ts";

/** In steps, from the failure to the pass. */
const AT_ONCE = 3;

function isCuredAtOnce({ failure, retry, hadEdits, differences }: Attempt): boolean {
  const [before, after] = [failure, retry].map((run) => cellsOf(run).operands.map(({ value }) => value));
  const isSameWork = !failure.command?.classification.check || String(before) === String(after);
  return passed(retry) && !hadEdits && retry.index - failure.index <= AT_ONCE && differences.length > 0 && isSameWork;
}

/** The attempts all follow one signature. */
export function fixInAnyWay(attempts: Attempt[]): Fix | undefined {
  const worked = attempts.filter((attempt) => attempt.worked);
  const fixed = bestBy(groupBy(worked.filter(isCuredAtOnce), caseOf).values(), countSessions) ?? [];
  const corrections = fixed.flatMap(({ differences }) => differences.find(changesCommand) ?? []);
  const told = commonest(corrections.toReversed(), idOf)[0];
  if (!told || countSessions(fixed) < MIN_SESSIONS || !isNeeded(told, fixed) || !alwaysFailsWithout(told, fixed))
    return undefined;
  const inVain = attempts.filter(({ worked, differences }) => !worked && differences.map(idOf).includes(idOf(told)));
  return { differences: [told], fixed, inVain: inVain.length, otherwise: worked.length - fixed.length };
}
