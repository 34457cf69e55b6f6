// Checks that no table lists, known by their verb or their file. Risk is judged without this.
import type { CheckKind } from "../tools/ecosystem.ts";
import { checkKindOf } from "./checks.ts";
import { isTestFile } from "./files.ts";
import { knownIntent } from "./intents.ts";
import { commandPath, type Invocation } from "./invocation.ts";
import { reachOf } from "./reach.ts";
import { isVerbal } from "./verbs.ts";

const CHECKING_VERB = /^(?:test|lint|check|typecheck|validate|verify|format|fmt|build)$/;
const AMONG_TESTS = /(?:^|\/)(?:tests?|spec)\/|\.(?:test|spec)\.\w+$/;
const RUNS_TESTS = /(?:^|\/)(?:tests?|spec)\/(?:run|all|run[-_]all)(?:\.\w+)?$/;

/** `ruby test/cart_test.rb`. Whichever file it is given, it is the same step. A shell script may only set tests up. */
export function runsTestFile({ script = "", argv }: Invocation): boolean {
  return script !== argv[0] && isTestFile(script) && AMONG_TESTS.test(script) && !script.endsWith("sh");
}

/** `tool check`, and `tool docs build`, of a program that is not known or has plugins. */
function verbOf(invocation: Invocation): string | undefined {
  const { program, argv } = invocation;
  const [reach, [, first = "", second = ""]] = [reachOf(invocation), argv];
  if ((reach !== "unknown" && reach !== "toolchain") || knownIntent(commandPath(invocation))) return undefined;
  // A program that is named for its deed takes a name, as `createdb test` does.
  if (/^(?:create|drop|init|make|use)/.test(program)) return undefined;
  if (CHECKING_VERB.test(first)) return first;
  const isGroup = /^[a-z][a-z-]*$/.test(first) && !isVerbal(first);
  const mayBeName = reach === "unknown" && /^(?:test|format)$/.test(second);
  return CHECKING_VERB.test(second) && (first === "run" || (isGroup && !mayBeName)) ? second : undefined;
}

export function unlistedCheckOf(invocation: Invocation): CheckKind | undefined {
  if (runsTestFile(invocation) || RUNS_TESTS.test(invocation.script ?? "")) return "test";
  const verb = invocation.script === undefined ? verbOf(invocation) : undefined;
  return verb === undefined ? undefined : checkKindOf({ ...invocation, subcommands: [], script: verb });
}
