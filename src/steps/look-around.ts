import { names } from "../text/word-list.ts";
import { anyOf, hasRole, rowsOf } from "../tools/index.ts";
import { commandPath, type Invocation, invocationOf } from "./invocation.ts";
import { skipOptions } from "./shell/simple-command.ts";

const QUERIES = anyOf(rowsOf("queries"));

/** With these arguments, a program that otherwise looks runs a command or sets something. */
const ACTS_AFTER_ALL = /^(?:env (?:-\w+ )*(?:-S|--split-string)|date (?:\S+ )?(?:-s|--set)|hostname \w)/;

/** `git branch` and `git tag` list, unless they are given a name to make or an option that changes one. */
function listsRefs(args: string[]): boolean {
  if (args.some((arg) => /^-[dDmMcCuf]+$|^--(?:delete|move|copy|force|set-upstream|unset-upstream)/.test(arg)))
    return false;
  const selects = /^(?:-l|--list|--contains|--(?:no-)?merged|--points-at|--sort|--format)$/;
  return args.every((arg) => arg.startsWith("-")) || args.some((arg) => selects.test(arg));
}

export function looksAtVersionControl(invocation: Invocation): boolean {
  const { program, subcommands, argv } = invocation;
  const verb = subcommands[0] ?? "";
  if (!hasRole(program, "versionControl") || verb === "help") return false;
  if (QUERIES.test(commandPath(invocation))) return true;
  const args = argv.slice(argv.indexOf(verb) + 1);
  if (program === "jj") return args.includes("--list") || (verb === "git" && args.includes("list"));
  if (verb === "branch" || verb === "tag") return listsRefs(args);
  if (verb !== "config" && verb !== "symbolic-ref") return false;
  if (args.some((arg) => /^--(?:unset|remove|edit|delete)/.test(arg))) return false;
  return args.some((arg) => /^(?:--)?get/.test(arg)) || args.filter((arg) => !arg.startsWith("-")).length < 2;
}

const XARGS_VALUED = names("-I -n -P -L -d -s -E -a -J");

/** The commands that `xargs` or `find -exec` runs on each item. */
export function commandsRunOnEach({ program, argv }: Invocation): string[][] {
  if (program === "xargs") return [argv.slice(skipOptions(argv, 1, XARGS_VALUED))];
  if (program !== "find" && program !== "fd") return [];
  const starts = program === "find" ? /^-(?:exec|execdir|ok)$/ : /^(?:-x|-X|--exec|--exec-batch)$/;
  const commands: string[][] = [];
  let current: string[] | undefined;
  for (const word of argv) {
    if (word === ";" || word === "+") current = undefined;
    else if (current) current.push(word);
    else if (starts.test(word)) {
      current = [];
      commands.push(current);
    }
  }
  return commands;
}

export function asksForHelp({ argv }: Invocation): boolean {
  return argv.includes("--help") || (argv.length === 2 && /^(?:--version|-version|-v|-V|-h)$/.test(argv[1] ?? ""));
}

export function looksAround(invocation: Invocation): boolean {
  const { program, argv } = invocation;
  if (program === "" || asksForHelp(invocation)) return true;
  if (ACTS_AFTER_ALL.test(`${program} ${argv.slice(1, 4).join(" ")}`)) return false;
  if (program === "find" && argv.includes("-delete")) return false;
  if (program === "xargs" || hasRole(program, "looker", "filter")) {
    return commandsRunOnEach(invocation)
      .map(invocationOf)
      .every((inner) => inner.program !== "xargs" && (looksAround(inner) || looksAtVersionControl(inner)));
  }
  return QUERIES.test(commandPath(invocation));
}
