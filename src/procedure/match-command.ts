// The second half of matching a failure to known fixes: by its command. Two commands may print one line for different causes.
import { memoized } from "../../vault-schema/memo.ts";
import { commandOf } from "../steps/command.ts";
import { everyCommand, isWellKnown, type SimpleCommand, shellOf } from "../steps/index.ts";
import { withoutFlavour } from "../steps/key.ts";
import type { Failure } from "./match-error.ts";

/** How far into a command of an unknown program the one that it wraps may begin. */
const WRAPPER_WORDS = 6;

/** A program's name stands for all its commands. A blank, and what follows it, tells nothing. */
const statedKeys = memoized((stated): string[] => {
  if (/^[\w.+-]+$/.test(stated)) return [stated];
  const { commands } = shellOf(stated.replace(/\s\S*<[a-z][\w-]*>.*/, ""));
  return commands.map((command) => withoutFlavour(commandOf(command).key).trim());
});

/** Any program that is not known may be a wrapper that runs the rest of its line. */
function keysOf(simple: SimpleCommand, mayWrap = true): string[] {
  const { key, inner, classification } = commandOf(simple);
  const { kind, program, path, argv } = classification;
  const own = [key, path, argv[0] ?? "", ...(inner ? [inner.key] : [])];
  if (!mayWrap || kind !== "action" || isWellKnown(program)) return own;
  const wrapped = simple.words.slice(1, WRAPPER_WORDS).flatMap(({ value }, index) => {
    const rest = simple.words.slice(index + 1).map(({ raw }) => raw);
    return shellOf(value.includes(" ") ? value : rest.join(" ")).commands;
  });
  return [...own, ...wrapped.flatMap((command) => keysOf(command, false))];
}

const keysRunBy = memoized((line) => everyCommand(shellOf(line).commands).flatMap((command) => keysOf(command)));

/** The fixes that are for a command that this line ran, or for any. */
export function fixesForCommand<T extends Failure>(fixes: T[], commandLine: string): T[] {
  if (fixes.every(({ commands }) => commands.length === 0)) return fixes;
  const ran = keysRunBy(commandLine);
  const wasRun = (key: string): boolean => ran.some((other) => `${other} `.startsWith(`${key} `));
  return fixes.filter(({ commands }) => commands.length === 0 || commands.flatMap(statedKeys).some(wasRun));
}
