import { names } from "../../text/word-list.ts";
import { hasRole } from "../../tools/index.ts";
import { programName, type ShellWord, skipOptions } from "./simple-command.ts";

interface Wrapper {
  /** Options that take a value. */
  valued?: Set<string>;
  /** Operands of its own before the command. */
  operands?: number;
}

/** Programs that change how a command runs and not what it does. */
const WRAPPERS = new Map<string, Wrapper>([
  ["timeout", { valued: names("-s -k --signal --kill-after"), operands: 1 }],
  ["gtimeout", { valued: names("-s -k --signal --kill-after"), operands: 1 }],
  ["time", { valued: names("-f -o") }],
  ["env", { valued: names("-u --unset -C --chdir") }],
  ["nohup", {}],
  ["busybox", {}],
  ["setsid", {}],
  ["nice", { valued: names("-n") }],
  ["ionice", { valued: names("-c -n") }],
  ["stdbuf", { valued: names("-i -o -e") }],
  ["unbuffer", {}],
  ["caffeinate", { valued: names("-t -w") }],
  ["command", {}],
  ["builtin", {}],
  ["noglob", {}],
  ["exec", { valued: names("-a") }],
  ["sudo", { valued: names("-u -g -p -C -D -U --user --group") }],
  ["doas", { valued: names("-u -C") }],
]);

const SHELL_VALUED = names("-o -O -eo -euo");
const MOST_WRAPPERS = 16;
const ASSIGNMENT = /^[A-Za-z_]\w*=/;

/** Whether a step's text leaves this program out. */
export function isUnwritten(program: string): boolean {
  return WRAPPERS.has(program);
}

export interface Unwrapped {
  words: ShellWord[];
  env: ShellWord[];
  /** `sudo` with its options, which stay in the text. */
  sudo: ShellWord[];
  /** From `git -C` or `env -C`. */
  folder?: string;
}

export function unwrap(allWords: ShellWord[]): Unwrapped {
  const result: Unwrapped = { words: allWords, env: [], sudo: [], folder: undefined };
  for (let depth = 0; depth < MOST_WRAPPERS; depth++) {
    const { words } = result;
    const program = programName(words[0]?.value ?? "");
    const wrapper = WRAPPERS.get(program);
    if (!wrapper) return program === "git" ? withoutGitOptions(result) : result;

    const argv = words.map((word) => word.value);
    if (program === "command" && /^-[vV]$/.test(argv[1] ?? "")) return result;
    // `env -S` takes a whole command line as one word.
    if (program === "env" && argv.slice(1, skipOptions(argv, 1)).some((word) => /^-S|^--split-string/.test(word)))
      return result;
    const optionsEnd = skipOptions(argv, 1, wrapper.valued) + (wrapper.operands ?? 0);
    let start = optionsEnd;
    while (ASSIGNMENT.test(argv[start] ?? "")) start++;
    if (start >= words.length) return result;

    if (program === "sudo" || program === "doas") result.sudo = words.slice(0, optionsEnd);
    const chdir = program === "env" ? argv.slice(0, optionsEnd).indexOf("-C") : -1;
    if (chdir > 0) result.folder = argv[chdir + 1];
    result.env.push(...words.slice(optionsEnd, start));
    result.words = words.slice(start);
  }
  return result;
}

function withoutGitOptions(command: Unwrapped): Unwrapped {
  if (!command.words[1]?.value.startsWith("-")) return command;
  const words = [...command.words];
  let { folder } = command;
  for (let index = 1; words[index]?.value.startsWith("-"); ) {
    const option = words[index]?.value;
    if (option === "-C") folder = words.splice(index, 2)[1]?.value;
    else if (option === "--no-pager" || option === "-P") words.splice(index, 1);
    else index += option === "-c" ? 2 : 1;
  }
  return { ...command, words, folder };
}

/** Whether it is a shell that is given no script, and so runs its input. */
export function isShellOnInput(argv: string[]): boolean {
  if (!hasRole(programName(argv[0] ?? ""), "shell")) return false;
  const start = skipOptions(argv, 1, SHELL_VALUED);
  return (
    argv.slice(1, start).some((option) => /^-[a-z]*s[a-z]*$|^-$/.test(option)) ||
    /^(?:\/dev\/stdin)?$/.test(argv[start] ?? "")
  );
}

/** The source that `bash -c` and its like are given. */
export function shellScriptOf(argv: string[]): string | undefined {
  if (!hasRole(programName(argv[0] ?? ""), "shell")) return undefined;
  const start = skipOptions(argv, 1, SHELL_VALUED);
  return argv.slice(1, start).some((option) => /^-[a-z]*c[a-z]*$/.test(option)) ? argv[start] : undefined;
}
