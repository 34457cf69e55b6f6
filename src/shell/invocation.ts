import { names, programName, skipOptions } from "./command.ts";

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
const RUNNERS = new Map<string, Set<string>>();
for (const [runners, valued] of [
  ["npx, bunx, pnpx, bun x, npm exec, pnpm exec, pnpm dlx, yarn dlx, yarn exec", "-p --package -w --workspace"],
  ["uvx, uv run, pipx run", "--with --from --python -p --project --directory --package --extra --group --env-file"],
  ["poetry run, pipenv run, pdm run, hatch run, rye run, pixi run, bundle exec, composer exec", "-e -C"],
  ["conda run, mamba run, micromamba run", "-n --name -p --prefix"],
  ["python -m, python3 -m, py -m, xcrun, xvfb-run, corepack, cross-env, asdf exec, rbenv exec, pyenv exec", "--sdk"],
] as const) {
  for (const runner of runners.split(", ")) RUNNERS.set(runner, names(valued));
}

const RUNNING_PROGRAMS = new Set([...RUNNERS.keys()].map((runner) => runner.replace(/ .*/, "")));

/** These load an environment and run what follows `--`. */
const LOADERS = names("doppler op infisical dotenv dotenvx aws-vault chamber direnv devbox railway sops");

const PACKAGE_MANAGERS = names("npm pnpm yarn bun");
const PACKAGE_VERBS =
  names(`install i ci add remove rm uninstall update up upgrade link unlink publish unpublish pack init
  create version view info show ls list why outdated audit config login logout whoami cache store pm dedupe prune rebuild
  patch dist-tag deprecate owner access token search explain root bin prefix exec x dlx workspaces npm set help`);
const TASK_RUNNERS = names(
  "make gmake just task rake mage turbo nx lerna moon gradle gradlew mvn mvnw sbt tox nox poe invoke",
);
const SCRIPT_HOSTS = /^(?:(?:ba|z|da)?sh|python[\d.]*|node|bun|deno|tsx|ts-node|ruby|perl|php|pwsh|source|\.)$/;
const SCRIPT_FILE = /\.(?:sh|bash|zsh|py|[cm]?[jt]sx?|rb|pl|php|ps1|exs)$/;

/** Programs whose first word is already an operand. */
const NO_SUBCOMMANDS =
  names(`ls cat grep rg find echo printf cp mv rm mkdir rmdir touch chmod chown ln kill pkill killall
  curl wget ssh scp rsync tar zip unzip sed awk head tail wc which open sleep export unset source pytest jest mocha tsc
  eslint prettier mypy rspec psql mysql sqlite3 diff tee test xargs gofmt black shellcheck`);

/** Programs with `noun verb` commands, and the nouns of those that mix both forms. */
const TWO_LEVELS = names("gh glab aws az gcloud doctl tea stripe supabase");
const GROUPS = new Map<string, Set<string>>([
  ["git", names("stash worktree remote submodule lfs bisect notes sparse-checkout subtree reflog")],
  ["jj", names("git bookmark op operation workspace file config")],
  ["docker", names("compose container image volume network system buildx builder context stack")],
  ["podman", names("compose container image volume network system machine")],
  ["kubectl", names("rollout config set auth")],
  ["helm", names("repo dependency")],
  ["terraform", names("state workspace")],
  ["go", names("mod work tool")],
  ["uv", names("pip tool python")],
  ["cargo", names("nextest insta sqlx")],
  ["dotnet", names("ef tool nuget")],
  ["prisma", names("migrate db")],
  ["wrangler", names("d1 kv r2 pages secret")],
  ["brew", names("services")],
]);

/** Options before a subcommand that take a value. */
const VALUED =
  names(`-C -c -R --repo --repository --git-dir --work-tree --filter -F --cwd --dir --prefix --workspace -f --file
  -n --namespace --context --kubeconfig --profile --region --project -p --project-name --env-file --config -pl -P --directory`);
const SUBCOMMAND = /^:?[A-Za-z][\w:-]*(?:\.[a-z_]+)*$/;

function innerStart(argv: string[], program: string): number | undefined {
  // After `mise run TASK`, what follows `--` is the task's arguments.
  const loads = LOADERS.has(program) || (program === "mise" && /^(?:exec|x)$/.test(argv[1] ?? ""));
  if (loads && argv.includes("--")) return argv.indexOf("--") + 1;
  if (loads && /^(?:run|exec)$/.test(argv[1] ?? "") && /^\w/.test(argv[2] ?? "")) return 2;
  if (!RUNNING_PROGRAMS.has(program) && !program.startsWith("python3.")) return undefined;
  const verb = PACKAGE_MANAGERS.has(program) ? skipOptions(argv, 1, VALUED) : 1;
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
  let index = skipOptions(argv, 1, VALUED);
  if (program === "yarn" && argv[index] === "workspace") index += 2;
  if (program === "cargo" && argv[index]?.startsWith("+")) index++;
  const first = argv[index] ?? "";
  const second = argv[skipOptions(argv, index + 1, VALUED)] ?? "";

  if (SCRIPT_HOSTS.test(program) && (SCRIPT_FILE.test(first) || /^\S*\/\S*$|^artisan$/.test(first))) {
    const takesVerb = /(?:^|\/)(?:manage\.py|artisan|console)$/.test(first) && SUBCOMMAND.test(second);
    return { subcommands: takesVerb ? [first, second] : [first], script: first };
  }
  if (program === "go" && first === "run" && second.includes("/")) return { subcommands: [first], script: second };
  const runsScript = /^(?:run|run-script|task)$/.test(first) && second !== "";
  if (
    runsScript &&
    (PACKAGE_MANAGERS.has(program) || TASK_RUNNERS.has(program) || /^(?:deno|composer|mise)$/.test(program))
  ) {
    return { subcommands: ["run", second], script: second };
  }
  const ownScript =
    SCRIPT_FILE.test(program) || /^(?:\.\/)?(?:scripts?|bin|tools|hack|ci|\.ci)\/|^\.\//.test(argv[0] ?? "");
  const script = ownScript ? argv[0] : undefined;
  if (NO_SUBCOMMANDS.has(program) || !SUBCOMMAND.test(first) || SCRIPT_FILE.test(first))
    return { subcommands: [], script };
  if (PACKAGE_MANAGERS.has(program) && !PACKAGE_VERBS.has(first)) return { subcommands: ["run", first], script: first };
  if (TASK_RUNNERS.has(program)) return { subcommands: [first], script: first };
  const nested = (TWO_LEVELS.has(program) && first !== "api") || GROUPS.get(program)?.has(first);
  return { subcommands: nested && SUBCOMMAND.test(second) ? [first, second] : [first], script };
}

/** The program and its subcommands as one phrase: `gh pr create`, `npm run test`. */
export function commandPath({ program, subcommands }: Invocation): string {
  return subcommands.reduce((path, subcommand) => `${path} ${subcommand}`, program);
}

export function runsTasks(program: string): boolean {
  return TASK_RUNNERS.has(program);
}
