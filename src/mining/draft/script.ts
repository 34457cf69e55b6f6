// A procedure that needs no judgement also gets a script, with its placeholders as arguments.
import { unique } from "../../../vault-schema/tally.ts";
import { isWindowsOnly, needsPowerShell, placeholdersIn, stepOf } from "../../steps/index.ts";
import { intentOf } from "../../steps/purpose.ts";
import type { Pattern, ProcedureStep } from "../pattern.ts";
import { reachesOut } from "./effects.ts";
import { inertCommand } from "./inert.ts";

const MAX_ARGUMENTS = 4;
const MIN_CONSISTENCY = 0.8;

/** What stands for several words, or for text that someone has to write. */
const NEEDS_JUDGEMENT = /^<(?:files|message|details|title|body|notes|text|query|description|comment|summary)\b/;

/** Words with no expansion, glob, pipe or escape in them: such a line means the same in any shell. */
const PLAIN_LINE = /^(?:[\w@%+=:,./ -]|<[a-z][a-z\d-]*>|'[^'$`\\]*'|"[^"$`\\!]*")+$/;
const CHANGES_SHELL = /^(?:source|\.|export|eval|alias|set|unset)\b/;

function isScriptable(step: ProcedureStep): boolean {
  const { kind, text, partial, folder = "." } = step;
  if (
    kind !== "shell" ||
    partial ||
    !PLAIN_LINE.test(text) ||
    CHANGES_SHELL.test(text) ||
    needsPowerShell(text) ||
    isWindowsOnly(text) ||
    !/^[\w.][\w./-]*$/.test(folder)
  )
    return false;
  return (
    !placeholdersIn(text).some((name) => NEEDS_JUDGEMENT.test(name)) &&
    !reachesOut(step) &&
    stepOf(step).risks().length === 0
  );
}

/** The prefix keeps a placeholder such as `<path>` or `<in>` clear of the shell's own names. */
function variableOf(placeholder: string): string {
  return `arg_${placeholder.slice(1, -1).replaceAll("-", "_")}`;
}

function lineOf({ text, folder }: ProcedureStep): string {
  const command = inertCommand(text).replace(/'[^']*'|"[^"]*"|<[a-z][a-z\d-]*>/g, (word) => {
    const fill = (wrap: (variable: string) => string): string =>
      word.replace(/<[a-z][a-z\d-]*>/g, (name) => wrap(`\${${variableOf(name)}}`));
    if (!word.includes("<")) return word;
    if (word.startsWith("<")) return fill((variable) => `"${variable}"`);
    return word.startsWith('"') ? fill(String) : `"${fill(String).slice(1, -1).replaceAll('"', '\\"')}"`;
  });
  return folder ? `(cd ${folder} && ${command})` : command;
}

export function scriptOf({ category, origin, steps, questions, merits }: Pattern): string | undefined {
  const placeholders = unique(steps.flatMap(({ text }) => placeholdersIn(text)));
  const isSettled =
    category === "repeated-workflow" &&
    origin === "mined" &&
    questions.length === 0 &&
    merits.consistency >= MIN_CONSISTENCY;
  // What a step reads is there to be judged before the next one.
  const needsReading = steps.slice(0, -1).some((step) => intentOf(step).reads);
  if (
    !isSettled ||
    needsReading ||
    steps.length < 2 ||
    placeholders.length > MAX_ARGUMENTS ||
    !steps.every(isScriptable)
  )
    return undefined;
  const usage = ["run.sh", ...placeholders.map((name) => name.slice(1, -1).toUpperCase())].join(" ");
  return [
    "#!/bin/sh",
    `# Run from the repository root: ${usage}`,
    "set -eu",
    ...placeholders.map((name, index) => `${variableOf(name)}="\${${index + 1}:?usage: ${usage}}"`),
    ...steps.map(lineOf),
  ].join("\n");
}
