// What differed between a failure and the next try.
import { unique } from "../../../vault-schema/tally.ts";
import { type Command, hidesScript } from "../../steps/command.ts";
import { isOutsideProject } from "../../steps/files.ts";
import { intentOf } from "../../steps/purpose.ts";
import { names } from "../../text/word-list.ts";
import { type Action, isEdit, passed } from "../timeline.ts";

/** One thing that differed between a failure and the next try. */
export interface Difference {
  kind: "add" | "drop" | "value" | "operand" | "program" | "folder" | "run" | "edit";
  /** The option, variable, program, folder or step key. */
  what: string;
  /** The step that was run or the edit that was made; otherwise the changed command. */
  action: Action;
}

const MAX_EDITED_FILES = 2;
const MAX_CORRECTIONS = 3;
const NEEDS_OPERAND =
  /specify|more than one|multiple|ambiguous|missing (?:\w+ )?(?:argument|operand)|argument.* required/i;

/** Options that run less or print otherwise. A failure that they avoid is still there. */
export const SIDESTEPS =
  names(`-- -k -t -p -run -x -v -vv -q -s -pl --filter --filter= --grep --tests --test --lib --bin --package --only
  --exclude --exclude= --ignore --ignore= --deselect --skip -skip -short -Dtest= -DskipTests --testNamePattern --testPathPattern --passWithNoTests
  --check --verbose --quiet --reporter --reporter= --tb= --nocapture --dry-run`);

export function wordsWith(command: Command, ...roles: string[]): string[] {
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

export function asksForOperand({ step }: Action): boolean {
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

export function commandDifferences(failure: Action, retry: Action): Difference[] {
  if (!failure.command || !retry.command) return [];
  const [before, after] = [optionsOf(failure.command), optionsOf(retry.command)];
  const differences: Difference[] = [];
  const note = (kind: Difference["kind"], what: string): void => {
    differences.push({ kind, what, action: retry });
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
  const operand = differences.length === 0 ? correctedOperand(failure, retry) : undefined;
  if (operand) note("operand", operand);
  const folder = retry.step.folder ?? ".";
  if (folder !== (failure.step.folder ?? ".") && !isOutsideProject(folder)) note("folder", folder);
  // With this many differences it is another command, and no correction.
  return differences.length > MAX_CORRECTIONS ? [] : differences;
}

export function workBetween(between: Action[]): Difference[] {
  const edits = between.filter(isEdit);
  const isFocused = unique(edits.map(({ key }) => key)).length <= MAX_EDITED_FILES;
  const done = between.filter(
    (action) => passed(action) && (isEdit(action) ? isFocused : !hidesScript(action) && !intentOf(action).reads),
  );
  return done.map((action) => ({ kind: isEdit(action) ? "edit" : "run", what: action.key, action }));
}
