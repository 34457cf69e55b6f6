// What happened after a failure. The next command is often not the fix: only a later pass shows that there was one.

import { type Command, hidesScript } from "../../steps/command.ts";
import { isCorrectedForm } from "../../steps/corrected.ts";
import { isProse } from "../../steps/files.ts";
import { withoutFlavour } from "../../steps/key.ts";
import { intentOf } from "../../steps/purpose.ts";
import { isEverything } from "../templates/shape.ts";
import { type Action, isEdit, passed } from "../timeline.ts";
import { asksForOperand, commandDifferences, type Difference, SIDESTEPS, workBetween } from "./differences.ts";

export interface Attempt {
  failure: Action;
  session: string;
  /** The error line that has the signature. */
  line: string;
  retry: Action;
  /** The error was gone on the next try, and the command passed then or soon after. */
  worked: boolean;
  differences: Difference[];
  /** Files were edited meanwhile, so any other change may be a coincidence. */
  hadEdits: boolean;
}

const HORIZON = { actions: 30, distance: 20 };

/** All the tests are tried after the integration tests failed, and the other way round. */
function isSameStep({ key }: Action, failure: Action): boolean {
  if (key === failure.key) return true;
  return failure.command?.classification.check === "test" && withoutFlavour(key) === withoutFlavour(failure.key);
}

/** Whether the second command runs only a part of what the first ran. */
function narrows(failed: Command, next: Command): boolean {
  if (!failed.classification.check) return false;
  const before = failed.words.map(({ value }) => value);
  const isWider = (target: string): boolean =>
    isEverything(target) ||
    before.some((old) => old.startsWith(target) && /^[/:]|^$/.test(old.slice(target.replace(/\/$/, "").length)));
  return next.words.some(({ role, value }, index) => {
    const previous = next.words[index - 1];
    const isTarget = role === "operand" && (previous?.role !== "flag" || SIDESTEPS.has(previous.value));
    const selects =
      role === "flag" && /^(?:--filter|--exclude|--ignore|--deselect|--lib|-short|-Dtest|-DskipTests)/.test(value);
    return (isTarget || selects) && !isWider(value);
  });
}

/** Running less proves nothing by itself, but it is how an agent tries out a service or a variable that it has just set up. */
function isSetUp(failure: Action, between: Action[], retry: Action): boolean {
  if (between.length > 3 || between.some(isEdit)) return false;
  const setsUp = (action: Action): boolean => {
    const { check, reads, specificity } = intentOf(action);
    return (
      passed(action) && !check && !reads && specificity >= 0.3 && !hidesScript(action) && !action.key.startsWith("git ")
    );
  };
  const corrects = ({ kind, what }: Difference): boolean =>
    kind === "program" || (kind === "add" && /^[A-Z_]+=$/.test(what));
  return between.some(setsUp) || commandDifferences(failure, retry).some(corrects);
}

/** Nothing if the command was not tried again, or if someone refused a step on the way: that is not to be got around. */
export function attemptAfter(
  failure: Action,
  line: string,
  failsAlike: (action: Action) => boolean,
): Attempt | undefined {
  const { command, session } = failure;
  const later = failure.line
    .slice(failure.index + 1, failure.index + 1 + HORIZON.actions)
    .filter(({ at }) => at - failure.at <= HORIZON.distance);
  const isRetry = (action: Action, position: number): boolean => {
    if (!command || !action.command || action.step.outcome === "unknown") return false;
    if (isSameStep(action, failure)) {
      return (
        asksForOperand(failure) ||
        !narrows(command, action.command) ||
        isSetUp(failure, later.slice(0, position), action)
      );
    }
    return position < 2 && !action.step.chained && passed(action) && isCorrectedForm(command, action.command, line);
  };
  const retries = later.filter(isRetry);
  // Another command was no correction if the failed one was then simply run again.
  const retry =
    retries[0] && !isSameStep(retries[0], failure) && retries[1]?.step.text === failure.step.text
      ? retries[1]
      : retries[0];
  if (!retry) return undefined;
  const meanwhile = later.filter(({ index }) => index < retry.index);
  if ([...meanwhile, retry].some(({ step }) => step.outcome === "refused")) return undefined;
  const between = meanwhile.filter((action) => !isEdit(action) || !isProse(action.step.text));
  const worked = !failsAlike(retry) && retries.some(passed);
  const differences = [...commandDifferences(failure, retry), ...workBetween(between)];
  return {
    failure,
    session,
    line,
    retry,
    worked,
    differences,
    hadEdits: between.some((action) => isEdit(action) || hidesScript(action)),
  };
}
