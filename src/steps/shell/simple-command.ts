import type { WindowsShell } from "../../../vault-schema/episode.ts";

export interface ShellWord {
  /** As it stands in the command's `text`: quotes kept, or a placeholder for what is too long to keep. */
  raw: string;
  /** Unquoted and whole, so it may hold many lines. Never store it. */
  value: string;
}

/** How a command follows the one before it. A newline or `&` counts as `;`. */
export type Joint = "start" | "&&" | "||" | ";" | "|";

/** `condition` is the test of an `if` or `while`; `branch` is an arm of an `if` or `case`. */
export type Nesting = "loop" | "condition" | "branch" | "function" | "substitution";

export interface SimpleCommand {
  /** One line with no heredoc body or inline script. Not yet redacted. It begins with what is piped in, if anything. */
  text: string;
  /** Absent for a POSIX shell. In the others, the values of words have their paths and programs in one spelling. */
  shell?: WindowsShell;
  /** The first word without its folder. Empty for a bare assignment or redirection. */
  program: string;
  /** The program and its arguments, without wrappers. */
  words: ShellWord[];
  /** `NAME=value` prefixes. */
  env: ShellWord[];
  sudo: boolean;
  /** Where it ran: absolute, from `~`, or relative to where the call began. Absent if it never moved. */
  folder?: string;
  joined: Joint;
  /** Its failure would not show in the call's exit code. */
  masked: boolean;
  background: boolean;
  within?: Nesting;
  /** Files written by redirection, by `tee` or in place, as typed. Devices are left out. */
  writes: string[];
  /** Files redirected to its input. */
  reads: string[];
  /** The body of its heredoc or here-string. Never store it. */
  input?: string;
  /** Earlier stages of its pipeline: `curl URL | sh` is one command, `sh`, piped from `curl`. */
  pipedFrom: SimpleCommand[];
  /** Later stages that only trim its output. They are not in `text`. */
  filters: SimpleCommand[];
  /** Commands in the `$(…)` and `<(…)` of its words. */
  substitutions: SimpleCommand[];
}

export interface ParsedShell {
  /** False on a syntax error; `commands` then holds what could be recovered. */
  parsed: boolean;
  commands: SimpleCommand[];
  /** Where the shell stood at the end, if it moved. */
  folder?: string;
}

/** Everything that runs, with pipeline stages, filters and substitutions laid flat. */
export function everyCommand(commands: SimpleCommand[]): SimpleCommand[] {
  return commands.flatMap((command) => [
    ...everyCommand(command.substitutions),
    ...everyCommand(command.pipedFrom),
    command,
    ...everyCommand(command.filters),
  ]);
}

export function argvOf(command: SimpleCommand): string[] {
  return command.words.map((word) => word.value);
}

export function programName(word: string): string {
  if (!/[./]/.test(word)) return word;
  const name = word.slice(word.lastIndexOf("/") + 1);
  return /\.(?:exe|cmd|bat)$/i.test(name) ? name.slice(0, -4).toLowerCase() : name;
}

/** The index of the first word from `start` on that is neither an option nor the value of one in `valued`. */
export function skipOptions(argv: string[], start: number, valued?: Set<string>): number {
  let index = start;
  while (argv[index]?.startsWith("-")) {
    if (argv[index] === "--") return index + 1;
    index += valued?.has(argv[index] ?? "") ? 2 : 1;
  }
  return index;
}
