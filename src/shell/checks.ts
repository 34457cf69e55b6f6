import { memoized } from "../../vault-schema/memo.ts";
import { names } from "./command.ts";
import { type Invocation, runsTasks } from "./invocation.ts";

export type CheckKind = "test" | "lint" | "format" | "build";

/** Programs that are a check whatever their arguments. */
const PROGRAMS: [CheckKind, Set<string>][] = [
  [
    "test",
    names(`jest vitest mocha ava tap karma pytest py.test unittest tox nox rspec cucumber phpunit pest paratest behat ctest
      bats gotestsum ginkgo busted prove`),
  ],
  [
    "lint",
    names(`tsc tsgo vue-tsc svelte-check eslint oxlint stylelint biome knip publint markdownlint markdownlint-cli2 ruff flake8
      pylint mypy pyright basedpyright ty bandit golangci-lint staticcheck govulncheck revive rubocop standardrb brakeman
      phpstan psalm phpcs swiftlint ktlint detekt clang-tidy cppcheck shellcheck hadolint actionlint yamllint tflint
      ansible-lint sqlfluff luacheck hlint codespell typos vale`),
  ],
  [
    "format",
    names(`prettier dprint oxfmt black isort yapf gofmt gofumpt goimports rustfmt clang-format swiftformat swift-format shfmt
      stylua pint php-cs-fixer phpcbf scalafmt ormolu nixfmt`),
  ],
  [
    "build",
    names(
      "gcc g++ cc clang clang++ rustc javac kotlinc swiftc ninja cmake msbuild xcodebuild webpack rollup esbuild tsup tsdown",
    ),
  ],
];

/** Toolchains whose subcommand says what is checked. */
const TOOLCHAINS =
  names(`go cargo dotnet mix swift zig deno dart flutter stack cabal dune bazel bazelisk buck2 meson lein rebar3
  rails composer terraform tofu helm buf next nuxt astro vite ng playwright hugo mkdocs uv poetry hatch nix crystal gleam forge`);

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

/** The words of a name such as `test:unit`, `spotlessApply` or `scripts/run_tests.sh`. */
export function wordsOfName(name: string): string[] {
  const base = name.slice(name.lastIndexOf("/") + 1);
  return base.split(/[^A-Za-z0-9]+|(?<=[a-z])(?=[A-Z])/).map((word) => word.toLowerCase());
}

const kindOfName = memoized((name): CheckKind | undefined => {
  const words = wordsOfName(name);
  if (words.some((word) => OTHER_WORK.has(word))) return undefined;
  return WORDS.find(([, known]) => words.some((word) => known.has(word)))?.[0];
});

function kindOfProgram(program: string, args: string[]): CheckKind | undefined {
  const kind = PROGRAMS.find(([, programs]) => programs.has(program))?.[0];
  if (kind === "lint" && args.includes("format")) return "format";
  return kind === "build" && args.includes("test") ? "test" : kind;
}

export function isCheckingProgram(program: string): boolean {
  return PROGRAMS.some(([, programs]) => programs.has(program));
}

export function isToolchain(program: string): boolean {
  return TOOLCHAINS.has(program);
}

export function checkKindOf({ program, subcommands, script, argv }: Invocation): CheckKind | undefined {
  const own = kindOfProgram(program, argv) ?? kindOfProgram(script ?? "", argv);
  if (own) return own;
  if (program === "node" && argv.includes("--test")) return "test";
  if (program === "pre-commit" && subcommands[0] === "run") return "lint";
  if (runsTasks(program)) {
    if (subcommands.length === 0) return /^g?make$/.test(program) ? "build" : undefined;
    const tasks = argv.slice(1).filter((arg) => /^[:\w][\w:-]*$/.test(arg) && arg !== "clean");
    if (tasks.some((task) => wordsOfName(task).some((word) => OTHER_WORK.has(word)))) return undefined;
    return tasks.map(kindOfName).find((kind) => kind !== undefined);
  }
  if (script === undefined) return TOOLCHAINS.has(program) ? kindOfName(subcommands[0] ?? "") : undefined;
  const verb = subcommands.at(-1) ?? "";
  return kindOfName(script) ?? (/^(?:test|lint|check|build)$/.test(verb) ? kindOfName(verb) : undefined);
}
