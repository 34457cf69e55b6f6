import { names } from "../text/word-list.ts";
import { hasRole, isGroup, namesOf, rowsOf } from "../tools/index.ts";
import { functionCalledBy } from "./shell/inline-text.ts";
import { programName, skipOptions } from "./shell/simple-command.ts";
import { powerShellOperand } from "./shell/windows/launchers.ts";

/** What a command line starts, once runners such as `npx` and `uv run` are looked through. */
export interface Invocation {
  program: string;
  /** `["pr", "create"]` for `gh`. A package script is `["run", NAME]`, whether or not `run` was typed. */
  subcommands: string[];
  /** The package script, task or script file that it runs. */
  script?: string;
  /** The program and its arguments. */
  argv: string[];
  /** The runners before it, outermost first. */
  runners: string[];
}

/** Words that start another program, with their options that take a value. */
const RUNNERS = new Map(
  rowsOf("runners").flatMap(([runners, valued]) => runners.split(", ").map((runner) => [runner, names(valued)])),
);
const RUNNING_PROGRAMS = new Set([...RUNNERS.keys()].map((runner) => runner.replace(/ .*/, "")));

const PACKAGE_VERBS = namesOf("verbs");
const BUILT_IN = new Map(rowsOf("builtIn").map(([program, words]) => [program, names(words)]));
const SCRIPT_FILE = /\.(?:sh|bash|zsh|py|[cm]?[jt]sx?|rb|pl|php|ps1|exs|R|jl|lua)$/;

/** Options before a subcommand that take a value. */
const VALUED =
  names(`-C -c -R --repo --repository --git-dir --work-tree --filter -F --cwd --dir --prefix --workspace -f --file
  -n --namespace --context --kubeconfig --profile --region --project -p --project-name --env-file --config -pl -P --directory
  --import --require --loader`);
const SUBCOMMAND = /^:?[A-Za-z][\w:-]*(?:\.[a-z_]+)*$/;

function innerStart(argv: string[], program: string): number | undefined {
  // After `mise run TASK`, what follows `--` is the task's arguments.
  const loads = hasRole(program, "loader") || (program === "mise" && /^(?:exec|x)$/.test(argv[1] ?? ""));
  if (loads && argv.includes("--")) return argv.indexOf("--") + 1;
  if (loads && program !== "direnv" && /^(?:run|exec)$/.test(argv[1] ?? "") && /^\w/.test(argv[2] ?? "")) return 2;
  if (program === "pwsh" || program === "powershell") {
    const operand = powerShellOperand(argv);
    return operand?.is === "file" && /\.ps1$/i.test(argv[operand.index] ?? "") ? operand.index : undefined;
  }
  // Any other option of `wsl` manages its machines.
  if (program === "wsl" && /^-(?![due]$|-(?:distribution|user|exec|cd|)$)/.test(argv[1] ?? "")) return undefined;
  if (!RUNNING_PROGRAMS.has(program) && !program.startsWith("python3.")) return undefined;
  const verb = hasRole(program, "packageManager")
    ? skipOptions(argv, 1, VALUED)
    : program === "py" && /^-\d/.test(argv[1] ?? "")
      ? 2
      : 1;
  const twoWords = RUNNERS.get(`${program.replace(/(?<=^python3)\.\d+$/, "")} ${argv[verb]}`);
  const valued = twoWords ?? RUNNERS.get(program);
  if (!valued) return undefined;
  let start = skipOptions(argv, twoWords ? verb + 1 : 1, valued);
  while (/^\w+=/.test(argv[start] ?? "")) start++;
  return start;
}

export function invocationOf(words: string[]): Invocation {
  const runners: string[] = [];
  let argv = words;
  for (;;) {
    const name = programName(argv[0] ?? "");
    const program = name.includes("@") ? name.replace(/(?<=.)@.*/, "") : name;
    const start = innerStart(argv, program);
    if (start === undefined || start >= argv.length) {
      const { subcommands, script } = targetOf(program, argv);
      return { program, argv, runners, subcommands, script };
    }
    runners.push(program);
    argv = argv.slice(start);
  }
}

function targetOf(program: string, argv: string[]): Pick<Invocation, "subcommands" | "script"> {
  const called = hasRole(program, "projectTool") ? functionCalledBy(argv) : undefined;
  if (called) return { subcommands: [called], script: called };
  // Its files are what it tests, and no script.
  if (program === "node" && argv.includes("--test")) return { subcommands: [] };
  let index = skipOptions(argv, 1, VALUED);
  if (program === "yarn" && argv[index] === "workspace") index += 2;
  if (program === "cargo" && argv[index]?.startsWith("+")) index++;
  const first = argv[index] ?? "";
  const second = argv[skipOptions(argv, index + 1, VALUED)] ?? "";

  if (
    hasRole(program.replace(/(?<=^python)[\d.]+$/, ""), "interpreter") &&
    (SCRIPT_FILE.test(first) || /^\S*\/\S*$|^artisan$/.test(first))
  ) {
    const takesVerb = /(?:^|\/)(?:manage\.py|artisan|console)$/.test(first) && SUBCOMMAND.test(second);
    return { subcommands: takesVerb ? [first, second] : [first], script: first };
  }
  if (program === "go" && first === "run" && second.includes("/")) return { subcommands: [first], script: second };
  const runsScript = /^(?:run|run-script|task)$/.test(first) && second !== "";
  if (runsScript && hasRole(program, "packageManager", "taskRunner", "scriptRunner")) {
    return { subcommands: ["run", second], script: second };
  }
  const ownScript =
    SCRIPT_FILE.test(program) ||
    (/\.bat$/i.test(argv[0] ?? "") && !hasRole(program, "taskRunner", "toolchain")) ||
    /^(?:\.\/)?(?:scripts?|bin|tools|hack|ci|\.ci)\/|^\.\/|\/Scripts\/activate$/.test(argv[0] ?? "");
  const script = ownScript ? argv[0] : undefined;
  if (hasRole(program, "noSubcommands") || !SUBCOMMAND.test(first) || SCRIPT_FILE.test(first))
    return { subcommands: [], script };
  // Bun has a test runner and a bundler of its own, which are not the scripts of those names.
  if (program === "bun" && /^(?:test|build)$/.test(first)) return { subcommands: [first] };
  const verbs = hasRole(program, "packageManager") ? PACKAGE_VERBS : BUILT_IN.get(program);
  if (verbs && !verbs.has(first)) return { subcommands: ["run", first], script: first };
  if (hasRole(program, "taskRunner")) return { subcommands: [first], script: first };
  const nested = isGroup(program, first);
  return { subcommands: nested && SUBCOMMAND.test(second) ? [first, second] : [first], script };
}

/** The program and its subcommands as one phrase: `gh pr create`, `npm run test`. */
export function commandPath({ program, subcommands }: Invocation): string {
  return subcommands.reduce((path, subcommand) => `${path} ${subcommand}`, program);
}
