// Checks that no table lists, known by their verb or their file. This serves to compare and word steps, and makes none
// of them harmless.
import type { CheckKind } from "../tools/ecosystem.ts";
import { hasRole } from "../tools/index.ts";
import { checkKindOf } from "./checks.ts";
import { isTestFile } from "./files.ts";
import { knownIntent } from "./intents.ts";
import { commandPath, type Invocation } from "./invocation.ts";
import { reachOf } from "./reach.ts";
import { isVerbal } from "./verbs.ts";

const CHECKING_VERB = /^(?:test|lint|check|typecheck|validate|verify|format|fmt|build)$/;
const RUNS_TESTS = /(?:^|\/)(?:tests?|spec)\/(?:run|all|run[-_]all)(?:\.\w+)?$/;

/** `ruby test/cart_test.rb`. Whichever file it is given, it is the same step. */
export function runsTestFile({ script, argv }: Invocation): boolean {
  return script !== undefined && script !== argv[0] && isTestFile(script) && !hasRole(argv[0] ?? "", "taskRunner");
}

/** `tool check`, and `tool docs build`, of a program that is not known or has plugins. */
function verbOf(invocation: Invocation): string | undefined {
  const [, first = "", second = ""] = invocation.argv;
  if (!/^(?:unknown|toolchain)$/.test(reachOf(invocation)) || knownIntent(commandPath(invocation))) return undefined;
  const isGroup = /^[a-z][a-z-]*$/.test(first) && (first === "run" || !isVerbal(first));
  return [first, ...(isGroup ? [second] : [])].find((word) => CHECKING_VERB.test(word));
}

export function unlistedCheckOf(invocation: Invocation): CheckKind | undefined {
  if (runsTestFile(invocation) || RUNS_TESTS.test(invocation.script ?? "")) return "test";
  const verb = invocation.script === undefined ? verbOf(invocation) : undefined;
  return verb === undefined ? undefined : checkKindOf({ ...invocation, subcommands: [], script: verb });
}
