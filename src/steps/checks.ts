import { memoized } from "../../vault-schema/memo.ts";
import { names } from "../text/word-list.ts";
import type { CheckKind } from "../tools/ecosystem.ts";
import { hasRole } from "../tools/index.ts";
import type { Invocation } from "./invocation.ts";
import { wordsOf } from "./verbs.ts";

const CHECK_KINDS: CheckKind[] = ["test", "lint", "format", "build"];

/** Words in the name of a subcommand, script or task. */
const WORDS: [CheckKind, Set<string>][] = [
  ["test", names("test tests spec specs e2e nextest coverage itest")],
  [
    "lint",
    names(
      "lint check checks typecheck types tsc vet clippy credo dialyzer analyze analyse verify validate ci precommit",
    ),
  ],
  ["format", names("format fmt prettier spotless")],
  ["build", names("build compile assemble package")],
];

/** A name that holds one of these does more than check: `build-and-deploy`, `db:test:prepare`. */
const OTHER_WORK =
  names(`deploy publish release push upload migrate seed reset prepare setup install clean serve start dev
  generate gen update create add`);

/** With these words a linter sets itself up, and checks nothing. */
const LOOKS_AFTER_ITSELF = /^(?:sync|init|install|update|clean)$/;

const kindOfName = memoized((name): CheckKind | undefined => {
  const words = wordsOf(name);
  if (words.some((word) => OTHER_WORK.has(word))) return undefined;
  return WORDS.find(([, known]) => words.some((word) => known.has(word)))?.[0];
});

function kindOfProgram(program: string, args: string[]): CheckKind | undefined {
  const kind = CHECK_KINDS.find((role) => hasRole(program, role));
  if (kind === "lint" && LOOKS_AFTER_ITSELF.test(args[1] ?? "")) return undefined;
  if (kind === "lint" && args.includes("format")) return "format";
  return kind === "build" && args.includes("test") ? "test" : kind;
}

export function isCheckingProgram(program: string): boolean {
  return hasRole(program, ...CHECK_KINDS);
}

export function checkKindOf({ program, subcommands, script, argv }: Invocation): CheckKind | undefined {
  const own = kindOfProgram(program, argv) ?? kindOfProgram(script ?? "", argv);
  if (own) return own;
  if (program === "node" && argv.includes("--test")) return "test";
  if (/^(?:pre-commit|prek|lefthook)$/.test(program) && subcommands[0] === "run") return "lint";
  if (hasRole(program, "taskRunner")) {
    if (subcommands.length === 0) return /^g?make$/.test(program) ? "build" : undefined;
    const tasks = argv.slice(1).filter((arg) => /^[:\w][\w:-]*$/.test(arg) && arg !== "clean");
    if (tasks.some((task) => wordsOf(task).some((word) => OTHER_WORK.has(word)))) return undefined;
    return tasks.map(kindOfName).find((kind) => kind !== undefined);
  }
  if (script === undefined) return hasRole(program, "toolchain") ? kindOfName(subcommands[0] ?? "") : undefined;
  const verb = subcommands.at(-1) ?? "";
  return kindOfName(script) ?? (/^(?:test|lint|check|build)$/.test(verb) ? kindOfName(verb) : undefined);
}
