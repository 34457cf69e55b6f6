// What differed between a failure and the next try.
import { unique } from "../../../vault-schema/tally.ts";
import { type Command, hidesScript, wordsWith } from "../../steps/command.ts";
import { wordsNamedBy } from "../../steps/corrected.ts";
import { isOutsideProject } from "../../steps/files.ts";
import { intentOf } from "../../steps/purpose.ts";
import { isUnwritten } from "../../steps/shell/wrappers.ts";
import { isInAgentFolder } from "../news.ts";
import { cellsOf, startOf, wholeOf } from "../templates/cells.ts";
import { type Action, isEdit, passed } from "../timeline.ts";
import { correctedName } from "./misnamed.ts";

/** One thing that differed between a failure and the next try. */
export interface Difference {
  /**
   * `avoid`: a word that the error names is gone, whatever took its place. `again`: nothing differed. `fewer`: it was
   * given too many operands. `bare`: a program was missing that the ledger leaves out of a step, such as `timeout`.
   * `rename`: the name that the error quotes, put right.
   */
  kind:
    | "again"
    | "quote"
    | "fewer"
    | "bare"
    | "avoid"
    | "rename"
    | "add"
    | "drop"
    | "value"
    | "operand"
    | "program"
    | "folder"
    | "run"
    | "edit";
  /** The option, variable, program, folder or step key. */
  what: string;
  /** The step that was run or the edit that was made; otherwise the changed command. */
  action: Action;
}

const MAX_EDITED_FILES = 2;
const MAX_CORRECTIONS = 3;
/** The name of its option included. */
const MAX_VALUE_WORDS = 4;
/** A hook or a formatter that mends files fails once, to say so. No other error is cured by trying again. */
const REWROTE_FILES = /\bfiles? (?:were |was )?(?:modified|reformatted|fixed|rewritten)\b/i;
const NEEDS_OPERAND =
  /specify|more than one|multiple|ambiguous|missing (?:\w+ )?(?:argument|operand)|argument.* required/i;

const NO_SUCH_NAME = /(?:(?:not|n't) find|no|unknown)\b.*\bname\b/i;
const TOO_MANY_OPERANDS = /(?:unexpected|unrecognized|too many|extra|at most \d+) (?:positional )?(?:arg|operand)/i;

/** An agent adds these to see why it failed. If it then passes, the failure had gone by itself. */
export const ONLY_PRINTS_MORE = /^(?:--(?:verbose|debug|trace|stacktrace|info)|-vv+)$/;

/** What is staged, and how the message is given, differs from one commit to the next. */
const WORDS_A_COMMIT = /^-(?:a|a?m|F)$/;

const NOT_INSTALLED = /command not found: ([\w-]+)$|([\w-]+): (?:command )?not found$/;

/** Each option and variable with its value, by its name. */
export function optionsOf(run: Action): Map<string, string> {
  const settings = cellsOf(run).settings.filter(({ stem }) => run.key !== "git commit" || !WORDS_A_COMMIT.test(stem));
  return new Map(settings.map((cell) => [cell.stem, wholeOf({ ...cell, isJoined: false })]));
}

/** Picks the runs that were started in the same way as this one, and passed. */
export function passedWithStartOf(model: Action): (run: Action) => boolean {
  const start = startOf(model);
  return (run) => passed(run) && startOf(run) === start;
}

export function missingProgram({ step }: Action): string | undefined {
  return NOT_INSTALLED.exec(step.errors?.[0] ?? "")
    ?.slice(1)
    .join("");
}

export function asksForOperand({ step }: Action): boolean {
  return step.errors?.some((line) => NEEDS_OPERAND.test(line)) === true;
}

/** The words of a failed command that its error names. */
export function namedWords({ command, step }: Action): string[] {
  return command ? wordsNamedBy(step.errors ?? [], command) : [];
}

/** How it is started. `npm test` is `npm run test`, but `bun test` is not `bun run test`. */
export function programOf({ command, step }: Action): string {
  if (!command) return step.text;
  const [first, ...rest] = wordsWith(command, "name").filter((word) => word !== "run");
  return [first, ...(command.classification.subcommands[0] === "run" ? ["run"] : []), ...rest].join(" ");
}

/** The one operand that the error asked for, or that took the place of a wrong one. */
function correctedOperand(failure: Action, retry: Action): string | undefined {
  const [before = [], after = []] = [failure, retry].map((run) => cellsOf(run).operands.map(({ value }) => value));
  const added = after.filter((word) => !before.includes(word));
  if (after.length === before.length + 1 && added.length === 1 && asksForOperand(failure)) return added[0];
  const changed = after.flatMap((word, index) => (word === before[index] ? [] : [{ word, old: before[index] ?? "" }]));
  const [only] = changed;
  // With another input, a command does other work, unless the first did not exist.
  const isWrong = (line: string): boolean =>
    line.includes(only?.old ?? "") || (!failure.command?.classification.check && NO_SUCH_NAME.test(line));
  const wasWrong = only && failure.step.errors?.some(isWrong);
  return before.length === after.length && changed.length === 1 && wasWrong ? only.word : undefined;
}

/** A pattern that the shell had taken for its own. */
function gainedQuotes(failed: Command, next: Command): boolean {
  const isQuoted = (value: string): boolean => next.words.some((word) => word.value === value && word.raw !== value);
  return failed.words.some(({ raw, value }) => raw === value && /[*?[\]^~{]/.test(value) && isQuoted(value));
}

export function commandDifferences(failure: Action, retry: Action): Difference[] {
  if (!retry.command) return [];
  if (!failure.command) return [{ kind: "program", what: programOf(retry), action: retry }];
  const [before, after] = [optionsOf(failure), optionsOf(retry)];
  const differences: Difference[] = [];
  const note = (kind: Difference["kind"], what: string): void => {
    differences.push({ kind, what, action: retry });
  };
  // `:app:test` for `test` is a cure only if the error names the task.
  const isRespelled = failure.key === retry.key && startOf(failure) === startOf(retry);
  if (programOf(failure) !== programOf(retry) && !isRespelled) {
    const [old, now] = [wordsWith(failure.command, "name"), wordsWith(retry.command, "name")];
    const added = now.filter((word) => !old.includes(word));
    // With no new word in its name, a wrapper was left out.
    if (added.length > 0) note("program", added.join(" "));
    else if (!namedWords(failure).includes(old[0] ?? "")) note("avoid", old.find((word) => !now.includes(word)) ?? "");
  }
  for (const [name, value] of after) {
    if (ONLY_PRINTS_MORE.test(name)) continue;
    if (!before.has(name)) note("add", name);
    // Another query or text is other work.
    else if (before.get(name) !== value && value.split(" ").length <= MAX_VALUE_WORDS) note("value", value);
  }
  for (const name of before.keys()) if (!after.has(name)) note("drop", name);
  if (differences.length === 0 && gainedQuotes(failure.command, retry.command)) note("quote", "");
  const [given, left] = [failure.command, retry.command].map((command) => wordsWith(command, "operand"));
  const isFewer =
    left &&
    given &&
    left.length > 0 &&
    left.length < given.length &&
    TOO_MANY_OPERANDS.test(String(failure.step.errors));
  if (differences.length === 0 && isFewer) note("fewer", String(left.length));
  const operand = differences.length === 0 || asksForOperand(failure) ? correctedOperand(failure, retry) : undefined;
  if (operand) note("operand", operand);
  const folder = retry.step.folder ?? ".";
  if (folder !== (failure.step.folder ?? ".") && !isOutsideProject(folder)) note("folder", folder);
  // With this many differences it is another command, and none of its options alone is the correction.
  const isReplaced = differences[0]?.kind === "program" && !failure.command.classification.check;
  if (differences.length > MAX_CORRECTIONS) differences.length = isReplaced ? 1 : 0;
  const kept = retry.command.words.map(({ value }) => value);
  const isGone = (word: string): boolean =>
    (!retry.step.text.split(" ").includes(word) && !kept.includes(word)) ||
    (word === failure.command?.words[0]?.value && word !== kept[0]);
  for (const word of namedWords(failure).filter(isGone)) note("avoid", word);
  const renamed = !operand && programOf(failure) === programOf(retry) && correctedName(failure, retry);
  if (renamed) note("rename", renamed);
  const missing = missingProgram(failure);
  const isAtOnce = retry.step.text === failure.step.text && retry.index === failure.index + 1;
  if (missing && isAtOnce && isUnwritten(missing)) note("bare", missing);
  if (retry.step.text === failure.step.text && REWROTE_FILES.test(String(failure.step.errors))) note("again", "");
  return differences;
}

/** A test or a linter that mends nothing changes nothing for the next try. */
function onlyLooks(action: Action): boolean {
  const { check } = action.command?.classification ?? {};
  const mends = /\b(?:fix|write|accept|update)\b|UPDATE/.test(action.step.text);
  return intentOf(action).reads === true || ((check === "test" || check === "lint") && !mends);
}

export function workBetween(between: Action[]): Difference[] {
  const edits = between.filter(isEdit);
  const isFocused = unique(edits.map(({ key }) => key)).length <= MAX_EDITED_FILES;
  const mayCure = (action: Action): boolean =>
    !hidesScript(action) && !onlyLooks(action) && !isInAgentFolder(action.command?.classification.script ?? "");
  const done = between.filter((action) => passed(action) && (isEdit(action) ? isFocused : mayCure(action)));
  return done.map((action) => ({ kind: isEdit(action) ? "edit" : "run", what: action.key, action }));
}

/** A check of a few files and a check of everything may need different options, so one says nothing of the other. */
export function hasSameReach(run: Action, failure: Action): boolean {
  const namesFile = ({ command }: Action): boolean =>
    command?.words.some(({ role, value }) => role === "operand" && /\w\.[a-z]\w*(?:$|:)/.test(value)) === true;
  return !failure.command?.classification.check || namesFile(run) === namesFile(failure);
}
