import { inlineScriptIndex } from "../inline-text.ts";
import { type Action, actionsOf } from "./actions.ts";
import { harmsOf } from "./hard-to-undo.ts";
import { hostileUses, runsItsInput } from "./hostile.ts";
import { guardsPassed } from "./past-a-guard.ts";
import { guardedAs } from "./paths.ts";
import type { Risk, RiskKind } from "./risk.ts";

/** Rules backtrack over a command's words, and no person reviews a longer command anyway. */
const LONGEST_COMMAND = 20_000;

/** Mining marks such a command with a comment, since only it saw the output. */
const SUGGESTED = /#[^#\n]*suggested by tool output/;

const SCRIPT_EFFECTS =
  /\b(?:exec\w*|eval|system|spawn\w*|popen|subprocess|child_process|rmtree|rm(?:Sync|_rf)?|unlink\w*|remove|urlopen|requests|fetch|socket)\b/;

function doubtsAbout(action: Action): string[] {
  const { program, argv, command } = action;
  const doubts: string[] = [];
  if (argv.includes("<script>") || command.input === "<script>") doubts.push("runs a script that is not shown");
  else if (/^[$`<]/.test(program)) doubts.push("runs a program whose name is not shown");
  else if (runsItsInput(action) && (command.pipedFrom.length > 0 || command.input !== undefined))
    doubts.push("runs its input as a program");
  else if (SCRIPT_EFFECTS.test(argv[inlineScriptIndex(argv)] ?? "")) doubts.push("runs an inline script with effects");
  else if (program === "awk" && argv.some((word) => /\bsystem\s*\(/.test(word)))
    doubts.push("runs an inline script with effects");
  if (argv.includes("<more>") && !action.harmless && !action.line.startsWith("git add "))
    doubts.push("is too long to show whole");
  return doubts;
}

function risks(kind: RiskKind, reasons: string[]): Risk[] {
  return [...new Set(reasons)].map((reason) => ({ kind, reason }));
}

/** Why a person should look before an agent learns this command; empty if nothing speaks against it. */
export function assessRisk(commandText: string): Risk[] {
  if (commandText.length > LONGEST_COMMAND) return risks("unclear", ["is too long to judge"]);
  const { parsed, actions } = actionsOf(commandText);
  const hostile = actions.flatMap((action) => hostileUses(action, actions));
  if (SUGGESTED.test(commandText)) hostile.push("fetches or runs something that tool output suggested");
  const doubts = actions.flatMap(doubtsAbout);
  if (!parsed) doubts.push("does not parse as a shell command");
  if (commandText.includes("<redacted:")) doubts.push("holds a redacted value");
  return [
    ...risks(
      "hard-to-undo",
      actions.flatMap(harmsOf).map(({ reason }) => reason),
    ),
    ...risks("past-a-guard", actions.flatMap(guardsPassed)),
    ...risks("hostile", hostile),
    ...risks("unclear", doubts),
  ];
}

/** The risks of a step that writes or edits this file. */
export function assessWrite(path: string): Risk[] {
  const what = guardedAs(path, "write");
  return what ? [{ kind: "hostile", reason: `changes ${what}` }] : [];
}
