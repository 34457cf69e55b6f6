import { inlineScriptIndex } from "../inline-text.ts";
import { type Action, actionsOf, shellInputOf } from "./actions.ts";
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
  const isUnread = command.input !== undefined && shellInputOf(action, command) === undefined;
  if (argv.includes("<script>") || command.input === "<script>") doubts.push("runs a script that is not shown");
  else if (/^[$`<]/.test(program)) doubts.push("runs a program whose name is not shown");
  else if (runsItsInput(action) && (command.pipedFrom.length > 0 || isUnread))
    doubts.push("runs its input as a program");
  else if (SCRIPT_EFFECTS.test(argv[inlineScriptIndex(argv)] ?? "")) doubts.push("runs an inline script with effects");
  else if (program === "awk" && argv.some((word) => /\bsystem\s*\(/.test(word)))
    doubts.push("runs an inline script with effects");
  if (argv.includes("<more>") && !action.harmless && !action.line.startsWith("git add "))
    doubts.push("is too long to show whole");
  return doubts;
}

export const UNPARSED = "does not parse as a shell command";
const REDACTED = "<redacted:";

/** A risk, with the action that has it or else the text that shows it. */
export interface Finding extends Risk {
  action?: Action;
  mark?: string;
  isGuess?: true;
}

export function findRisks(commandText: string): Finding[] {
  if (commandText.length > LONGEST_COMMAND) return [{ kind: "unclear", reason: "is too long to judge" }];
  const { parsed, actions } = actionsOf(commandText);
  const ofActions = (kind: RiskKind, reasonsOf: (action: Action) => string[]): Finding[] =>
    actions.flatMap((action) => reasonsOf(action).map((reason) => ({ kind, reason, action })));
  const findings = [
    ...actions.flatMap((action) =>
      harmsOf(action).map(({ reason, isGuess }): Finding => ({ kind: "hard-to-undo", reason, isGuess, action })),
    ),
    ...ofActions("past-a-guard", guardsPassed),
    ...ofActions("hostile", (action) => hostileUses(action, actions)),
  ];
  const mark = SUGGESTED.exec(commandText)?.[0];
  if (mark) findings.push({ kind: "hostile", reason: "fetches or runs something that tool output suggested", mark });
  findings.push(...ofActions("unclear", doubtsAbout));
  if (!parsed) findings.push({ kind: "unclear", reason: UNPARSED });
  if (commandText.includes(REDACTED))
    findings.push({ kind: "unclear", reason: "holds a redacted value", mark: REDACTED });
  return findings;
}

/** Why a person should look before an agent learns this command; empty if nothing speaks against it. */
export function assessRisk(commandText: string): Risk[] {
  const kinds = new Map(findRisks(commandText).map(({ reason, kind }) => [reason, kind]));
  return [...kinds].map(([reason, kind]) => ({ kind, reason }));
}

/** The risks of a step that writes or edits this file. */
export function assessWrite(path: string): Risk[] {
  const what = guardedAs(path, "write");
  return what ? [{ kind: "hostile", reason: `changes ${what}` }] : [];
}
