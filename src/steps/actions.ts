import { memoized } from "../../vault-schema/memo.ts";
import { type Inner, innerOf, shellInputOf } from "./inner-commands.ts";
import { type Invocation, invocationOf } from "./invocation.ts";
import { asksForHelp, looksAround, looksAtVersionControl } from "./look-around.ts";
import type { Language } from "./shell/language.ts";
import { parseShell } from "./shell/parse.ts";
import { argvOf, everyCommand, type ParsedShell, programName, type SimpleCommand } from "./shell/simple-command.ts";
import { posixEquivalent } from "./shell/windows/equivalents.ts";
import { isCmdlet } from "./shell/windows/names.ts";
import { wrappedIn } from "./wrapped.ts";

/** One program being run, however deep in wrappers. */
export interface Action extends Invocation {
  command: SimpleCommand;
  /** Program and arguments, one word each: spaces inside an argument are `_`, so that a message matches no rule. */
  line: string;
  /** It only reads, prints help or rehearses. */
  harmless: boolean;
  place: Inner["place"];
  /** It starts another command, which is an action of its own. */
  runsAnother: boolean;
  /** `argv` without that command, and without messages. */
  ownArgv: string[];
}

export interface Actions {
  parsed: boolean;
  actions: Action[];
}

const DEEPEST = 6;
const MOST_WORDS = 200;
const MESSAGE_OPTIONS =
  /^(?:-m|-am|--message|--title|--body|--notes|--description|--grep|--search|--subject|--reason)$/;

function withoutMessages(argv: string[]): string[] {
  return argv.slice(0, MOST_WORDS).filter((_, index) => !MESSAGE_OPTIONS.test(argv[index - 1] ?? ""));
}

function lineOf({ program, argv }: Invocation): string {
  const args = withoutMessages(argv).slice(1);
  return [program, ...args.map((word) => word.replace(/\s/g, "_") || "_")].join(" ");
}

function isHarmless(invocation: Invocation): boolean {
  // npm keeps options before `--` for itself and runs the script all the same.
  const { program, script, argv } = invocation;
  const passedOn = program === "npm" && script !== undefined ? argv.slice(argv.indexOf("--") + 1 || argv.length) : argv;
  const rehearses = passedOn.some((word) => /^--dry-?run(?:=(?:client|server|true))?$/.test(word));
  return rehearses || asksForHelp(invocation) || looksAround(invocation) || looksAtVersionControl(invocation);
}

function isRehearsedCmdlet({ program, words }: SimpleCommand): boolean {
  return isCmdlet(program) && words.some(({ raw }) => /^-WhatIf$/i.test(raw));
}

/** `Remove-Item` is judged as `rm` is. */
function judgedInvocation(command: SimpleCommand): Invocation {
  const typed = invocationOf(argvOf(command));
  const equivalent = posixEquivalent(typed.program, typed.argv, command.shell === "cmd");
  return equivalent ? invocationOf(equivalent) : typed;
}

/** A note's command or block is asked about many times in a row: whether it is one, what it risks, does and needs. */
export const LATEST_COMMANDS = { most: 1000, longest: 4000 };

export const shellOf = memoized((source): ParsedShell => parseShell(source), LATEST_COMMANDS);

function collect(source: string, place: Inner["place"], depth: number, result: Actions, language?: Language): void {
  const { parsed, commands } = language ? parseShell(source, language) : shellOf(source);
  if (!parsed || depth > DEEPEST) result.parsed = false;
  if (depth > DEEPEST) return;
  for (const command of everyCommand(commands)) {
    const invocation = judgedInvocation(command);
    if (invocation.argv.length > MOST_WORDS) result.parsed = false;
    const inner = invocation.argv.length > MOST_WORDS ? undefined : (innerOf(invocation) ?? wrappedIn(invocation));
    const sources = [...(inner?.sources ?? []), shellInputOf(invocation, command) ?? ""].filter(Boolean);
    result.actions.push({
      ...invocation,
      command,
      line: lineOf(invocation),
      harmless: isHarmless(invocation) || isRehearsedCmdlet(command),
      place,
      runsAnother: sources.length > 0,
      ownArgv: withoutMessages(invocation.argv.slice(0, inner?.start)),
    });
    const innerPlace = inner && place !== "another machine" && inner.place !== "here" ? inner.place : place;
    for (const one of sources) collect(one, innerPlace, depth + 1, result, inner?.language);
  }
}

export function readActions(source: string, language?: Language): Actions {
  const result: Actions = { parsed: true, actions: [] };
  collect(source, "here", 0, result, language);
  return result;
}

export const actionsOf = memoized((source): Actions => readActions(source), LATEST_COMMANDS);

/** The arguments that are no options. */
export function operandsOf({ argv }: Invocation): string[] {
  return argv.slice(1).filter((word) => !word.startsWith("-"));
}

/** Every program that must be installed for it to run, outermost first. */
export function programsOf(action: Action): string[] {
  return action.runners.length > 0 ? action.runners : [programName(action.argv[0] ?? "")];
}
