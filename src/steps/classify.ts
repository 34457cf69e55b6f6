import type { CheckKind } from "../tools/ecosystem.ts";
import { hasRole } from "../tools/index.ts";
import { checkKindOf } from "./checks.ts";
import { innerOf } from "./inner-commands.ts";
import { commandPath, type Invocation } from "./invocation.ts";
import { looksAround, looksAtVersionControl } from "./look-around.ts";
import { inlineScriptIndex } from "./shell/inline-text.ts";
import { parseShell } from "./shell/parse.ts";
import { argvOf, type SimpleCommand } from "./shell/simple-command.ts";
import { filesEditedBy, isScratch } from "./shell/written-files.ts";
import { unlistedCheckOf } from "./unlisted-checks.ts";
import { onlyFilters, workOf, wrappedLineOf } from "./wrapped.ts";

/**
 * - `look`: reads files or the machine's state (`ls`, `grep`, `sed -n`, `--help`).
 * - `vcs-look`: reads version control (`git status`, `jj log`).
 * - `write`: only puts text into the files in its `writes` (`cat > f`, `sed -i`).
 * - `check`: builds, tests, lints or formats.
 * - `action`: anything else.
 */
export type CommandKind = "look" | "vcs-look" | "write" | "check" | "action";

export interface Classification extends Invocation {
  kind: CommandKind;
  check?: CheckKind;
  /** The program and its subcommands: `gh pr create`. */
  path: string;
  /** What it runs in a container, in a shell of its own or on another machine (of several, the last), or whose output it filters or keeps. */
  inside?: SimpleCommand;
}

/** Each gives the command an environment. */
const RUNS_INSIDE =
  /^(?:(?:docker|podman|nerdctl)(?:[ -]compose| container)? (?:exec|run)|nix (?:develop|shell)|vagrant ssh)$/;
/** Front ends to a project's containers, which take the command to run there in place of a subcommand. */
export const RUNS_NAMED = /^(?:sail|ddev|lando) /;
/** What runs on another machine is other work than the same command here. */
export const RUNS_REMOTELY = /^(?:ssh|kubectl exec)$/;

function commandInside(invocation: Invocation, path: string): SimpleCommand | undefined {
  const isShell = invocation.runners.length > 0 && hasRole(invocation.program, "shell") && !invocation.script;
  const isKnown = isShell || RUNS_INSIDE.test(path) || RUNS_NAMED.test(path) || RUNS_REMOTELY.test(path);
  const source = isKnown ? innerOf(invocation)?.sources.at(-1) : wrappedLineOf(invocation);
  return source === undefined ? undefined : parseShell(source).commands.at(-1);
}

/** The work before a filter that no table lists: `pytest` in `pytest | report-maker`. */
function commandFiltered({ pipedFrom: [source] }: SimpleCommand, filter: Invocation): SimpleCommand | undefined {
  return source && onlyFilters(filter, workOf(argvOf(source))) ? source : undefined;
}

/** The work whose output goes into a variable: `make` in `out=$(make)`. */
function commandCaptured(
  { substitutions }: SimpleCommand,
  program: string,
  kind: CommandKind,
): SimpleCommand | undefined {
  if (program !== "" || (kind !== "action" && kind !== "check")) return undefined;
  return substitutions.findLast((inner) => classify(inner).kind === kind);
}

function checkOf(invocation: Invocation): CheckKind | undefined {
  return checkKindOf(invocation) ?? unlistedCheckOf(invocation);
}

function kindOf(command: SimpleCommand, invocation: Invocation): CommandKind {
  if (looksAtVersionControl(invocation)) return "vcs-look";
  const editsInPlace = filesEditedBy(invocation.argv).length > 0 && inlineScriptIndex(invocation.argv) > 0;
  if (!looksAround(invocation) && !editsInPlace) return checkOf(invocation) ? "check" : "action";
  if (command.writes.some((path) => !isScratch(path))) return "write";
  // `id=$(gh run list)` does what its substitution does.
  const inner = command.substitutions.map((substitution) => classify(substitution).kind);
  return (["action", "check", "vcs-look"] as const).find((kind) => inner.includes(kind)) ?? "look";
}

export function classify(command: SimpleCommand): Classification {
  const invocation = workOf(argvOf(command));
  const { program, argv, runners, subcommands, script } = invocation;
  const path = commandPath(invocation);
  const own = kindOf(command, invocation);
  const around =
    own === "action" ? (commandInside(invocation, path) ?? commandFiltered(command, invocation)) : undefined;
  const inside = commandCaptured(command, program, own) ?? around;
  const wrapped = inside && !RUNS_REMOTELY.test(path) ? classify(inside).check : undefined;
  const check = own === "check" && !inside ? checkOf(invocation) : wrapped;
  return { program, argv, runners, subcommands, script, kind: check ? "check" : own, check, path, inside };
}
