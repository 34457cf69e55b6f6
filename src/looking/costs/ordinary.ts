// Red tests, compile errors and conflicts are how work goes, and no handbook would spare them.
import { CAUSE, SIGNS } from "../../capture/outcome/signs.ts";
import { type Action, isEdit } from "../../mining/timeline.ts";
import { isProse } from "../../steps/files.ts";
import { intentOf } from "../../steps/purpose.ts";
import { anyOf, failuresOf } from "../../tools/index.ts";

const REFUSAL = anyOf(failuresOf("refusal"));
const ABOUT_CODE = anyOf([...failuresOf("exception"), ...failuresOf("diagnostic")]);
const CONFLICT = /\bCONFLICT \(/;

/**
 * What a signature leaves out and still tells two failures apart. An error in the code is the same only where it names
 * the same things, and a complaint about a name only where one program makes it.
 */
export function particularsOf({ command }: Action, line: string): string[] {
  const names = line.match(/(?<!\w)(["'`])[^"'`]+\1/g);
  if (!names) return [];
  return ABOUT_CODE.test(line) ? names : [command?.classification.program ?? ""];
}

/** `meanwhile` is what was done before the step was tried again. */
export function isOrdinary(failure: Action, line: string, meanwhile: Action[]): boolean {
  if (CONFLICT.test(line)) return true;
  if (REFUSAL.test(line)) return false;
  const proof = SIGNS.find(({ pattern }) => pattern.test(line))?.proof;
  if (proof === "verdict") return true;
  const check = failure.command?.classification.check;
  const codeChanged = meanwhile.some((action) => isEdit(action) && !isProse(action.step.text));
  if (codeChanged && (check || ABOUT_CODE.test(line))) return true;
  if (CAUSE.test(line)) return false;
  // A linter words its findings as errors. Any other command that is asked how things stand fails to say "not well".
  return check === "lint" || check === "format" || (proof !== "error" && Boolean(check || intentOf(failure).reads));
}
