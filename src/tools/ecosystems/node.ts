import { command, type Ecosystem } from "../ecosystem.ts";
import { CHANGE_MACHINE, CHANGE_SERVICE, CREDENTIALS, PUBLISH } from "../harms.ts";
import { CHANGE_DEPENDENCY, INSTALL, PACK, PUBLISH_PACKAGE, reads, SET_UP_SHELL, SET_VERSION } from "../intents.ts";

export const node: Ecosystem = {
  roles: {
    packageManager: "npm pnpm yarn bun",
    scriptRunner: "deno",
    taskRunner: "turbo nx lerna moon",
    toolchain: "bun deno next nuxt astro vite ng playwright",
    projectTool: "npm pnpm yarn bun corepack nvm fnm volta changeset svelte-kit",
    test: "jest vitest mocha ava tap karma",
    lint: "tsc tsgo vue-tsc svelte-check eslint oxlint stylelint biome knip publint markdownlint markdownlint-cli2",
    format: "prettier dprint oxfmt",
    build: "webpack rollup esbuild tsup tsdown",
    interpreter: "node bun deno tsx ts-node",
    installer: "npm pnpm yarn bun deno",
    loader: "dotenv dotenvx",
    fileTool: "rimraf",
    filter: "pino-pretty",
    noSubcommands: "jest mocha tsc eslint prettier",
    wellKnown: "npm npx pnpm yarn bun bunx node deno",
    standsAlone: "tsc jest vitest yarn",
    guessedScripts: "npm pnpm yarn bun turbo deno",
    guessedCommands: "npm pnpm yarn bun deno node",
  },
  verbs: `install i ci add remove rm uninstall update up upgrade link unlink publish unpublish pack init create version view
    info show ls list why outdated audit config login logout whoami cache store pm dedupe prune rebuild patch dist-tag
    deprecate owner access token search explain root bin prefix exec x dlx workspaces npm set help`,
  runners: [
    ["npx, bunx, pnpx, bun x, npm exec, pnpm exec, pnpm dlx, yarn dlx, yarn exec", "-p --package -w --workspace"],
    ["corepack, cross-env", ""],
  ],
  inlineScripts: [
    [/^(?:node|nodejs|bun|tsx|ts-node)$/, /^(?:-e|-p|-pe|--eval|--print)$/],
    [/^deno$/, /^eval$/],
  ],
  taskFiles: [
    { programs: "npm pnpm yarn bun turbo lerna nx", files: ["package.json"], format: "scripts" },
    { programs: "deno", files: ["deno.json", "deno.jsonc", "package.json"], format: "tasks" },
  ],
  buildOutput: `node_modules .nyc_output .next .nuxt .output .svelte-kit .astro .turbo .vite .parcel-cache playwright-report
    storybook-static`,
  queries: [/^(?:npm|pnpm|yarn|bun) (?:ls|list|view|info|show|why|explain|root|bin|prefix|search|whoami)$/],
  registryQueries: [/^(?:npm|pnpm|yarn|bun) (?:view|info|show)$/],
  risks: [
    [PUBLISH, command("npm|pnpm|yarn", "unpublish|deprecate"), command("semantic-release|release-it|np")],
    [CHANGE_MACHINE, command("npm|pnpm|yarn|bun", "-g|--global|global"), /^(?:npm|pnpm|yarn) config set/],
    [CHANGE_SERVICE, /^(?:npm|pnpm|yarn) (?:npm )?(?:owner|access|dist-tag|tag|team|org)(?! (?:ls|list))/],
    [CREDENTIALS, /^(?:npm|pnpm|yarn) config set .*_auth/],
  ],
  failures: {
    summary: [
      /^error: script "|^error Command failed|^Failed: +\S+#|^ELIFECYCLE\b|^ERR_PNPM_RECURSIVE|^(?:ERROR: )?command \(.*exited \(/,
      /^npm (?:ERR!|error) ?(?:$|code |errno |path |command |workspace |location |syscall |Lifecycle|A complete log)/,
    ],
    testSummary: [/^[#ℹ] fail [1-9]|^(?:Tests?|Test Files|Test Suites):? .*\b[1-9]\d* failed/],
    lintSummary: [/^✖ \d+ problems? \([1-9]|Some errors were emitted/],
    unformatted: [/^(?:\[warn\] )?Code style issues found/],
    diagnostic: [/^\d+:\d+ +error /],
    failedTest: [/^\(fail\) /],
    message: [/^npm (?:ERR!|error) |^ERR_PNPM_\w+/],
  },
  passes: [
    /^0 fail$|^[#ℹ] fail 0|^\d+ passing\b|^(?:Tests?|Test Files|Test Suites):? +(?:\d+ skipped, )?\d+ passed/,
    /^Tasks: +(?<tasks>\d+) successful, \k<tasks> total|^✓ built in/,
  ],
  spellings: [
    [/^(npm|pnpm|bun) i$/, "$1 install"],
    [/^yarn$/, "yarn install"],
  ],
  intents: [
    [/^(?:npm|pnpm|yarn|bun|deno|vsce|changeset) publish/, PUBLISH_PACKAGE],
    [/^(?:npm|pnpm|yarn|bun) (?:view|info)/, reads("Check the published version", 0.2)],
    [/^(?:npm|pnpm|yarn) version/, SET_VERSION],
    [/^(?:npm|pnpm) pack/, PACK],
    [/^(?:npm|pnpm|yarn|bun) (?:install|ci)$/, INSTALL],
    [/^(?:npm|pnpm|yarn|bun) (?:add|remove)$/, CHANGE_DEPENDENCY],
    [/^nvm use/, SET_UP_SHELL],
  ],
  optionBlanks: [
    [/^nx /, /^-t$/, "target"],
    [/^(?:npm|pnpm) version/, /^-m$/, "message"],
    [/^(?:npm|pnpm|yarn|bun|turbo) /, /^(?:-F|-w|--filter=?|--workspace=?)$/, "package"],
  ],
  operandBlanks: [[/^(?:npm|pnpm|yarn|bun) (?:add|install|i|remove|view)$/, ["package"]]],
};
