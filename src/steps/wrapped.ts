// The work behind a wrapper that no table lists, where the shape of the command tells. Steps are compared by that work.
// Risk is judged of both, since the wrapper may do something of its own.
import { posixLine } from "../text/shell-words.ts";
import { hasRole } from "../tools/index.ts";
import { checkKindOf, isCheckingProgram } from "./checks.ts";
import { type Inner, startsProgram } from "./inner-commands.ts";
import { type Invocation, invocationOf } from "./invocation.ts";
import { harmOfVerb, isVerb } from "./meaning.ts";
import { reachOf } from "./reach.ts";
import { isCmdlet } from "./shell/windows/names.ts";
import { unwrap } from "./shell/wrappers.ts";
import { isVerbal, wordsOf } from "./verbs.ts";

/** Verbs with which a tool offers to run a command in its environment. */
const RUNS = /^(?:run|exec|exec-env|execute|enter|x|do|with|shell|develop|activate|proxy|wrap)$/;
/** Options whose value is a command line. Short ones may be bundled, as in `script -qec`. */
const TAKES_LINE = /^(?:-[a-z]{0,3}c|--command|--run)$/;
/** A wrapper's own operands are few: a version, a profile, a folder, a lock. */
const MOST_OWN_OPERANDS = 2;
const TASK_NAME = /^(?:tests?|lint|check|build|format|fmt|typecheck|[\w-]+:[\w:-]+)$/;
const MOST_OWN_WORDS = 12;
/** These run it in a container or on another machine, and `innerOf` knows how. */
const RUNS_ELSEWHERE = /^(?:docker|docker-compose|podman|nerdctl|ssh|vagrant|sail|ddev|lando)$/;

/** A program's name alone may be an operand, as in `vm use node`. */
function isWholeCommand(inner: Invocation): boolean {
  const [verb = ""] = inner.subcommands;
  return checkKindOf(inner) !== undefined || inner.script !== undefined || isVerbal(verb) || inner.runners.length > 0;
}

/** `dev` and `test` name environments too. */
function isOtherVerb(word: string): boolean {
  return word === "use" || (word !== "dev" && word !== "test" && (isVerb(word) || isVerbal(word)));
}

/** Whether it may run the rest of its line with no verb that says so, and whether with one. */
function mayWrap(invocation: Invocation): "always" | "after a verb" | undefined {
  const { program, script, argv } = invocation;
  if (hasRole(program, "loader")) return "always";
  if (hasRole(program, "looker", "filter", "versionControl", "downloader", "interpreter", "taskRunner"))
    return undefined;
  const reach = reachOf(invocation);
  if (reach === "toolchain")
    return isCheckingProgram(program) || RUNS_ELSEWHERE.test(program) ? undefined : "after a verb";
  const isOpen = reach === "unknown" || (reach === "own" && script === argv[0]);
  return isOpen && !isCmdlet(program) && !RUNS_ELSEWHERE.test(program) && !wordsOf(program).some(harmOfVerb)
    ? "always"
    : undefined;
}

/** In `pnpm turbo run build` the work is another tool's. A script of that name, if there is one, is judged as well. */
function startOfTool({ program, script = "", argv }: Invocation): number | undefined {
  const start = argv.indexOf(script);
  const hasCommands = hasRole(program, "packageManager") && hasRole(script, "taskRunner", "toolchain", "service");
  return hasCommands && start > 0 && /^[a-z]/.test(argv[start + 1] ?? "") ? start : undefined;
}

function startOfWrapped(invocation: Invocation): number | undefined {
  const { program, argv } = invocation;
  const tool = startOfTool(invocation);
  if (tool !== undefined) return tool;
  const may = argv.length > 1 ? mayWrap(invocation) : undefined;
  if (!may) return undefined;
  // After `cargo run --` come the arguments of the project's own program.
  const takesArguments = hasRole(program, "toolchain", "scriptRunner", "packageManager");
  const dashes = argv.indexOf("--");
  let [hasVerb, operands] = [false, 0];
  for (const [index, word] of argv.slice(0, MOST_OWN_WORDS).entries()) {
    if (index === 0 || word.startsWith("-")) continue;
    const isOffered = hasVerb || index === dashes + 1;
    if (index > dashes && (hasVerb || may === "always")) {
      const rest = argv.slice(index);
      if (startsProgram(rest) && (isOffered || isWholeCommand(invocationOf(rest)))) return index;
      if (dashes > 0) return undefined;
    }
    if (!hasVerb && RUNS.test(word) && !(word === "run" && takesArguments)) hasVerb = true;
    else if (argv[index - 1]?.startsWith("-") || /^\w+=/.test(word)) continue;
    else if ((!hasVerb && isOtherVerb(word)) || ++operands > MOST_OWN_OPERANDS) return undefined;
  }
  return undefined;
}

/** Whatever is taken for the work behind a wrapper must be judged too. */
export function wrappedIn(invocation: Invocation): Inner | undefined {
  const start = startOfWrapped(invocation);
  if (start !== undefined) return { sources: [posixLine(invocation.argv.slice(start))], start, place: "here" };
  const line = wrappedLineOf(invocation);
  return line === undefined ? undefined : { sources: [line], start: invocation.argv.length - 1, place: "here" };
}

/** The command line that a wrapper is given as one word, as in `tool run -- "npm test"`. */
export function wrappedLineOf(invocation: Invocation): string | undefined {
  const { argv } = invocation;
  const at = argv.findLastIndex((word) => word.includes(" "));
  if (at < 1 || mayWrap(invocation) !== "always") return undefined;
  const [option = "", line = ""] = argv.slice(at - 1);
  const isOffered =
    TAKES_LINE.test(option) || (at === argv.length - 1 && (option === "--" || RUNS.test(argv[1] ?? "")));
  return isOffered && startsProgram(line.split(" ")) ? line : undefined;
}

/**
 * Whether a program at the end of a pipe only presents the output, as far as its shape tells. Nobody sends a test's or
 * a build's report on as data, so after a check a script of the project's is taken for a filter too.
 */
export function onlyFilters(filter: Invocation, source: Invocation): boolean {
  const isCheck = checkKindOf(source) !== undefined;
  if (!isCheck && reachOf(source) !== "own") return false;
  const reach = reachOf(filter);
  const isOpen = reach === "unknown" || (isCheck && reach === "own");
  return isOpen && !isCmdlet(filter.program) && !filter.argv.slice(0, 2).flatMap(wordsOf).some(harmOfVerb);
}

/** `timeout` and its like are dropped from the front of a command, but stay where they follow a runner. */
function startBehindPlainWrapper({ argv, runners, program }: Invocation): number | undefined {
  if (runners.length === 0 || program === "git") return undefined;
  const { words, sudo } = unwrap(argv.map((value) => ({ raw: value, value })));
  const start = argv.length - words.length;
  return sudo.length === 0 && start > 0 && argv[start] === words[0]?.value ? start : undefined;
}

/** Where `run` starts a task or else a program, `test` and `docs:build` are tasks. Risk is judged of the program. */
function asTask(found: Invocation, words: string[]): Invocation {
  const [program = "", ...others] = found.runners;
  const isTask = hasRole(program, "runsTasksToo") && others.length === 0 && TASK_NAME.test(found.program);
  return isTask
    ? { program, argv: words, runners: [], subcommands: ["run", found.program], script: found.program }
    : found;
}

export function workOf(words: string[], outer: string[] = []): Invocation {
  const found = asTask(invocationOf(words), words);
  const invocation = outer.length > 0 ? { ...found, runners: [...outer, ...found.runners] } : found;
  const start = startBehindPlainWrapper(invocation) ?? startOfWrapped(invocation);
  if (start === undefined || invocation.runners.length > MOST_OWN_WORDS) return invocation;
  return workOf(invocation.argv.slice(start), [...invocation.runners, invocation.program]);
}
