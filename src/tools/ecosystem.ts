// What Wellworn knows about one family of tools. It serves to word and to warn: a tool that is missing is still found.
import type { Harm } from "./harms.ts";
import type { Intent } from "./intents.ts";

export type CheckKind = "test" | "lint" | "format" | "build";

/** What kind of program it is. One program may be several. A `CheckKind` is that check whatever its arguments. */
export type Role =
  | CheckKind
  /** Its subcommand says what it checks: `cargo test`. */
  | "toolchain"
  /** It works on the project too, but its subcommands are no checks. */
  | "projectTool"
  /** Its operands are files or names, and say nothing about what it does. */
  | "fileTool"
  /** All that it changes lies outside the working tree. */
  | "service"
  | "database"
  | "versionControl"
  | "downloader"
  /** Each operand is a task of the project's. */
  | "taskRunner"
  /** It runs a script of the project's after `run`. */
  | "scriptRunner"
  /** After `run` comes a program, or else a task of the project's. */
  | "runsTasksToo"
  /** It runs a script of the project's even without `run`, unless the word is one of its own `verbs`. */
  | "packageManager"
  /** Its operand may be a script's file. */
  | "interpreter"
  | "shell"
  /** It loads an environment, and runs what follows `--`. */
  | "loader"
  /** It fetches packages by name. */
  | "installer"
  /** Its first word is already an operand. */
  | "noSubcommands"
  /** Its commands have the form `noun verb`. */
  | "twoLevels"
  /** It reshapes what is piped into it. */
  | "filter"
  /** It shows the state of files or of the machine, or does no work. */
  | "looker"
  /** Every system has it. */
  | "standard"
  /** Its name at the start of some text shows that the text is a command. */
  | "wellKnown"
  /** It is a whole command with no argument. */
  | "standsAlone"
  /** An agent guesses its usual scripts, such as `test`. */
  | "guessedScripts"
  /** An agent guesses its subcommands. */
  | "guessedCommands";

/** How programs say that they failed. `src/capture/outcome/signs.ts` says what each kind proves. */
export type FailureKind =
  | "summary"
  | "testSummary"
  | "lintSummary"
  | "unformatted"
  | "diagnostic"
  | "failedTest"
  | "refusal"
  | "exception"
  | "message";

export interface TaskFile {
  /** The programs that read it. */
  programs: string;
  /** The first that is there is read. */
  files: string[];
  format: "scripts" | "tasks" | "make" | "just" | "taskfile" | "mise";
}

/** A string of names is separated by spaces. A pattern of a `line` sees a program and its arguments, one word each. */
export interface Ecosystem {
  roles: Partial<Record<Role, string>>;
  /** By program: the subcommands that have subcommands of their own. */
  groups?: Record<string, string>;
  /** The words of a `packageManager` that are no scripts. */
  verbs?: string;
  /** A program that runs a script of the project's for any word but these, its own. */
  builtIn?: [program: string, words: string][];
  /** Words that start another program, separated by commas, with their options that take a value. */
  runners?: [words: string, valued: string][];
  /** Interpreters, and the option after which their program stands on the command line. */
  inlineScripts?: [program: RegExp, option: RegExp][];
  taskFiles?: TaskFile[];
  /** Folders that a build or an install makes again. */
  buildOutput?: string;
  /** Programs with their subcommands, where they only read. */
  queries?: RegExp[];
  /** Those of them that ask a registry about a package. */
  registryQueries?: RegExp[];
  /** Lines that are risky, by what they risk. */
  risks?: [Harm, ...RegExp[]][];
  /** Lines that are harmless, although their program or their words say otherwise. */
  harmless?: RegExp[];
  /** Lines that others can see, with a phrase that completes "It …". */
  sends?: [phrase: string, line: RegExp][];
  /** Lines of output. Each needs a word of `SUSPECT`, in `src/capture/outcome/output.ts`. */
  failures?: Partial<Record<FailureKind, RegExp[]>>;
  /** Lines of output with which a check says that all went well. */
  passes?: RegExp[];
  /** Options that make another step of a command, with the key that it then has. */
  modes?: [path: RegExp, option: RegExp, key: string][];
  /** Other spellings of a step's key. */
  spellings?: [spelled: RegExp, key: string][];
  /** What steps are for, by their keys. The first row that fits decides. */
  intents?: [key: RegExp, Intent][];
  /** What to call the value of an option, where it varies. */
  optionBlanks?: [key: RegExp, option: RegExp, name: string][];
  /** What to call the operands, in order. The last name stands for any further one. */
  operandBlanks?: [key: RegExp, names: string[]][];
}

/**
 * A pattern for a line. In `rest`, a space may skip any number of words, and each part must end where a word does:
 * `command("git", "push --force|-f")` matches `git push origin main -f`.
 */
export function command(programs: string, rest = ""): RegExp {
  const parts = rest === "" ? [] : rest.split(" ");
  const tail = parts.map((part) => String.raw`(?:\s\S+)*?\s(?:${part})(?=[\s=]|$)`).join("");
  return new RegExp(String.raw`^(?:${programs})(?=\s|$)${tail}`);
}
