// What happened after a failure. The next command is often not the fix: only a later pass shows that there was one.
import { unique } from "../../../vault-schema/tally.ts";
import { names } from "../../shell/command.ts";
import { overlap } from "../../text/keywords.ts";
import { type Command, hidesScript } from "../steps/command.ts";
import { isOutsideProject, isProse } from "../steps/files.ts";
import { withoutFlavour } from "../steps/key.ts";
import { intentOf } from "../steps/purpose.ts";
import { type Action, isEdit, passed } from "../steps/timeline.ts";
import { isEverything } from "../templates/shape.ts";

/** One thing that differed between a failure and the next try. */
export interface Change {
  kind: "add" | "drop" | "value" | "operand" | "program" | "folder" | "run" | "edit";
  /** The option, variable, program, folder or step key. */
  what: string;
  /** The step that was run or the edit that was made; otherwise the changed command. */
  action: Action;
}

export interface Attempt {
  failure: Action;
  session: string;
  /** The error line that has the signature. */
  line: string;
  retry: Action;
  /** The error was gone on the next try, and the command passed then or soon after. */
  worked: boolean;
  changes: Change[];
  /** Files were edited meanwhile, so any other change may be a coincidence. */
  hadEdits: boolean;
}

const HORIZON = { actions: 30, distance: 20 };
const MAX_EDITED_FILES = 2;
const MAX_CORRECTIONS = 3;
const UNKNOWN_NAME =
  /unknown|unrecogni[sz]ed|missing script|no rule to make|not found|no such|does not contain|don't know how|not a \w+ command/i;

const NEEDS_OPERAND =
  /specify|more than one|multiple|ambiguous|missing (?:\w+ )?(?:argument|operand)|argument.* required/i;

/** Options that run less or print otherwise. A failure that they avoid is still there. */
const SIDESTEPS =
  names(`-- -k -t -p -run -x -v -vv -q -s -pl --filter --filter= --grep --tests --test --lib --bin --package --only
  --exclude --exclude= --ignore --ignore= --deselect --skip -skip -short -Dtest= -DskipTests --testNamePattern --testPathPattern --passWithNoTests
  --check --verbose --quiet --reporter --reporter= --tb= --nocapture --dry-run`);

function wordsWith(command: Command, ...roles: string[]): string[] {
  return command.words.filter(({ role }) => roles.includes(role)).map(({ value }) => value);
}

function optionsOf(command: Command): Map<string, string> {
  const options = new Map<string, string>();
  command.words.forEach(({ role, value }, index) => {
    if (role !== "flag" && role !== "variable") return;
    const next = command.words[index + 1];
    options.set(
      value.replace(/=.*/s, "="),
      value.includes("=") || next?.role !== "operand" ? value : `${value} ${next.value}`,
    );
  });
  return options;
}

/** The error says that a word of the command does not exist, and the next command is the same but for that word. */
function replacesUnknownName(failed: Command, next: Command, error: string): boolean {
  const named = new Set(UNKNOWN_NAME.test(error) ? error.split(/[\s'"`‘’]+|[.:](?:\s|$)/) : []);
  const kept = new Set(next.classification.argv);
  const gone = failed.classification.argv.filter((word) => !kept.has(word));
  const isSameLength = Math.abs(next.classification.argv.length - failed.classification.argv.length) <= 1;
  return gone.length === 1 && named.has(gone[0] ?? "") && isSameLength && failed.classification.argv.length > 1;
}

/** All the tests are tried after the integration tests failed, and the other way round. */
function isSameStep({ key }: Action, failure: Action): boolean {
  if (key === failure.key) return true;
  return failure.command?.classification.check === "test" && withoutFlavour(key) === withoutFlavour(failure.key);
}

function asksForOperand({ step }: Action): boolean {
  return step.errors?.some((line) => NEEDS_OPERAND.test(line)) === true;
}

/** The one operand that the error asked for, or that took the place of one that it named. */
function correctedOperand(failure: Action, retry: Action): string | undefined {
  const [before = [], after = []] = [failure, retry].map(({ command }) => command && wordsWith(command, "operand"));
  const added = after.filter((word) => !before.includes(word));
  if (after.length === before.length + 1 && added.length === 1 && asksForOperand(failure)) return added[0];
  const changed = after.flatMap((word, index) => (word === before[index] ? [] : [{ word, old: before[index] ?? "" }]));
  const [only] = changed;
  const wasNamed = only && failure.step.errors?.some((line) => line.includes(only.old));
  return before.length === after.length && changed.length === 1 && wasNamed ? only.word : undefined;
}

/** `pnpm test` after `npm test`, or `docker compose exec web pytest` after `pytest`: the same work by other means. */
function isCorrectedForm(failed: Command, next: Command, error: string): boolean {
  if (next.key.endsWith(` ${failed.key}`) || replacesUnknownName(failed, next, error)) return true;
  const [before, after] = [failed.classification, next.classification];
  if (before.check || after.check) {
    const isVariant = before.program !== after.program || next.key.startsWith(`${failed.key}:`);
    return (
      before.check === after.check &&
      isVariant &&
      wordsWith(next, "operand").length <= wordsWith(failed, "operand").length
    );
  }
  const [old, now] = [new Set(before.argv), new Set(after.argv)];
  return (
    !failed.key.startsWith("git ") &&
    !next.key.includes("/") &&
    overlap(old, now) >= 0.6 &&
    !intentOf(next).reads === !intentOf(failed).reads
  );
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
  const corrects = ({ kind, what }: Change): boolean =>
    kind === "program" || (kind === "add" && /^[A-Z_]+=$/.test(what));
  return between.some(setsUp) || changesToCommand(failure, retry).some(corrects);
}

function changesToCommand(failure: Action, retry: Action): Change[] {
  if (!failure.command || !retry.command) return [];
  const [before, after] = [optionsOf(failure.command), optionsOf(retry.command)];
  const changes: Change[] = [];
  const note = (kind: Change["kind"], what: string): void => {
    changes.push({ kind, what, action: retry });
  };
  const program = (command: Command): string =>
    wordsWith(command, "name")
      .filter((word) => word !== "run")
      .join(" ");
  if (program(failure.command) !== program(retry.command)) {
    const old = wordsWith(failure.command, "name");
    note(
      "program",
      wordsWith(retry.command, "name")
        .filter((word) => !old.includes(word))
        .join(" "),
    );
  }
  for (const [name, value] of after) {
    if (SIDESTEPS.has(name)) continue;
    if (!before.has(name)) note("add", name);
    else if (before.get(name) !== value) note("value", value);
  }
  for (const name of before.keys()) if (!after.has(name) && !SIDESTEPS.has(name)) note("drop", name);
  const operand = changes.length === 0 ? correctedOperand(failure, retry) : undefined;
  if (operand) note("operand", operand);
  const folder = retry.step.folder ?? ".";
  if (folder !== (failure.step.folder ?? ".") && !isOutsideProject(folder)) note("folder", folder);
  // With this many differences it is another command, and no correction.
  return changes.length > MAX_CORRECTIONS ? [] : changes;
}

function changesBetween(between: Action[]): Change[] {
  const edits = between.filter(isEdit);
  const isFocused = unique(edits.map(({ key }) => key)).length <= MAX_EDITED_FILES;
  const done = between.filter(
    (action) => passed(action) && (isEdit(action) ? isFocused : !hidesScript(action) && !intentOf(action).reads),
  );
  return done.map((action) => ({ kind: isEdit(action) ? "edit" : "run", what: action.key, action }));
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
  const changes = [...changesToCommand(failure, retry), ...changesBetween(between)];
  return {
    failure,
    session,
    line,
    retry,
    worked,
    changes,
    hadEdits: between.some((action) => isEdit(action) || hidesScript(action)),
  };
}
