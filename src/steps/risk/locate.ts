// Where in a block of shell each risk stands, so that a person is shown the line at fault.

import type { Action } from "../actions.ts";
import { lineOfError } from "../shell/syntax.ts";
import { type FoundRisk, findRisks, UNPARSED } from "./assess.ts";

export interface LocatedRisk extends FoundRisk {
  /** The line at fault, with its continuations joined. */
  line: string;
}

/** What is cited of a line is short, so a command that starts later than this is cited from its start. */
const FURTHEST_START = 20;

export function linesOf(script: string): string[] {
  return script
    .split(/(?<!\\)\n/)
    .map((line) => line.replace(/\\\n[ \t]*/g, "").trim())
    .filter((line) => line !== "" && !line.startsWith("#"));
}

/** The parser's commands know no position, and may come from a script within a word. So a line is told by its words. */
function lineWith({ command }: Action, lines: string[]): string {
  const words = [...command.env, ...command.words]
    .map(({ raw }) => raw)
    .filter((raw) => !/<(?:text|script)>/.test(raw));
  const line = lines.find((one) => [...words, ...command.writes].every((word) => one.includes(word)));
  if (line === undefined) return command.text;
  const start = line.indexOf(command.text.split(" ", 2).join(" "));
  return start > FURTHEST_START ? line.slice(start) : line;
}

/** Each risk once for every command that has it. */
export function locateRisks(script: string): LocatedRisk[] {
  const findings = findRisks(script);
  const lines = findings.length > 0 ? linesOf(script) : [];
  return findings.map((finding) => {
    const { action, reason, mark } = finding;
    if (action) return { ...finding, line: lineWith(action, lines) };
    const line = reason === UNPARSED ? lineOfError(script) : mark && lines.find((one) => one.includes(mark));
    return { ...finding, line: line || (lines[0] ?? script) };
  });
}
