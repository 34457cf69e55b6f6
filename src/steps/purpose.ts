// What any step is for: from the table of intents, from the kind of check it is, or from the words of its own name.

import { names } from "../text/word-list.ts";
import { capitalize } from "../text/wording.ts";
import type { CheckKind } from "../tools/ecosystem.ts";
import { hasRole } from "../tools/index.ts";
import type { Intent } from "../tools/intents.ts";
import { checkKindOf } from "./checks.ts";
import type { Command } from "./command.ts";
import { isChangeNote, isFileKey } from "./files.ts";
import { knownIntent } from "./intents.ts";
import { NOUNS_TOO, READING_VERBS, VERBS, wordsOf } from "./verbs.ts";

const CHECKS: Record<CheckKind, [label: string, gist: string]> = {
  format: ["Format", "format"],
  lint: ["Lint", "lint"],
  build: ["Build", "build"],
  test: ["Run the tests", "test"],
};
const TYPE_CHECK = /\b(?:type-?check|check-types|tsc|mypy|pyright|dialyzer)\b/;
const ALL_CHECKS = /[ /](?:verify|validate|checks?|ci|pre-?commit(?: run)?)(?:\.sh)?$/;

/** The script names that an agent tries first. */
const USUAL_SCRIPTS = names("test tests lint build format fmt typecheck type-check check compile package verify");

/** Running a source file, or the project's own program, is how any agent tries its work. */
const TRIES_IT_OUT =
  /^(?:\S+ (?:run )?(?:dev|start|serve|server|run|preview)|(?:cargo|go|dotnet|swift) run .*|(?:node|python|ruby|php|bun|tsx)(?: [^/\s]+)?)$/;

/** A program that is run for one of these is a tool of the project, and not its product. */
const CHORES = names("gen generate codegen regen migrate seed bump");

const GOAL_VERBS = names("deploy publish release ship promote provision rollback upload");
/** Verbs that need no object to say what they do. */
const STANDS_ALONE = new Set([
  ...GOAL_VERBS,
  ...names("build test lint format fmt install generate gen migrate seed clean bench logs render restart compile"),
]);
const SPELLED_OUT = new Map([
  ["gen", "generate"],
  ["regen", "regenerate"],
  ["fmt", "format"],
  ["ls", "list"],
  ["rm", "remove"],
  ["cp", "copy"],
  ["up", "start"],
  ["down", "stop"],
  ["new", "create"],
  ["setup", "set up"],
  ["backup", "back up"],
  ["l10n", "the translations"],
  ["sqlx", "the offline queries"],
  ["rollback", "roll back"],
  ["db", "the database"],
  ["openapi", "the OpenAPI schema"],
  ["ecto", "the database"],
  ["gettext", "the translations"],
  ["missing", "what is missing"],
  ["deps", "the dependencies"],
  ["bench", "benchmark"],
  ["doctor", "diagnose"],
]);
const NAMES_A_JOB = names("deploy test check commit comment merge sync scan");
const REPORTS = names("status logs log info history events health stats checks top report");

/** Installed tools, and the entry points and tasks that a framework or build tool gives every project. */
export const STOCK_SCRIPT =
  /(?:^|\/)(?:(?:vendor\/|node_modules\/\.|\.?venv\/)bin\/[\w.-]+|artisan|manage\.py|rails|rubocop|rspec)$/;
const STOCK_TASK =
  /^(?:mvnw?|gradlew?) (?:verify|validate|test-compile|(?:compile|assemble)\w*|test\w+UnitTest|(?:test)?[cC]lasses|lint\w*)$/;

function checkSpecificity({ key, classification: { script, program } }: Command): number {
  if (script === undefined) return 0.05;
  if (STOCK_SCRIPT.test(script) || STOCK_TASK.test(key)) return 0.1;
  const name = script.slice(
    Math.max(script.lastIndexOf("/"), script.startsWith(":") ? script.lastIndexOf(":") : -1) + 1,
  );
  if (
    hasRole(name, "guessedScripts") ||
    (hasRole(program, "guessedScripts") && USUAL_SCRIPTS.has(name) && name !== "verify")
  )
    return 0.1;
  return USUAL_SCRIPTS.has(name) && name !== "verify" ? 0.45 : 0.65;
}

function checkIntent(command: Command, kind: CheckKind): Intent {
  const specificity = checkSpecificity(command);
  if (TYPE_CHECK.test(command.key)) return { label: "Check the types", gist: "type-check", specificity };
  if (/^\S+ validate$/.test(command.key)) return { label: "Validate", gist: "validate", specificity };
  if ((command.classification.script || !checkKindOf(command.classification)) && ALL_CHECKS.test(command.key)) {
    return { label: "Run the checks", gist: "run the checks", specificity };
  }
  // A script's file is named for what it does, as `validate_catalog.py` is.
  const named = kind !== "test" && /\w[-_]\w+\.\w+$/.test(command.classification.script ?? "");
  const own = named ? intentFromName([command.classification.script ?? ""], specificity) : undefined;
  if (own?.label) return { label: own.label, gist: own.gist, specificity };
  const [label, gist] = CHECKS[kind];
  const flavour =
    /\b(?:integration|e2e|unit|smoke|acceptance|[atm]san|ubsan)\b/.exec(command.key)?.[0] ??
    / tests?:(?!watch|run|all|once)([a-z]{2,12})$/
      .exec(command.key)?.[1]
      ?.replace(ACRONYMS, (word) => word.toUpperCase());
  if (kind !== "test" || !flavour) return { label, gist, specificity };
  return { label: `Run the ${flavour} tests`, gist: `run the ${flavour} tests`, specificity };
}

const INTERPRETER = /^(?:python|php|node|ruby|bash|sh|go run) (?=\S)/;
const ACRONYMS = /\b(?:api|cli|sdk|ui|dns|cdn|sql|vm|url|ci|pr|eks|ide|csv|json)\b/g;

function isNoun(word: string): boolean {
  return (
    /^(?:[a-z]{2,}|l10n|i18n)$/.test(word) &&
    !/^(?:push|pull|run|up|down|fix|all|and|to|clean|optimize|autoload|compose|local|prod|staging|dev)$/.test(word)
  );
}

/** `tool cache clear` gives "Clear the cache", and `scripts/sync-docs.sh` gives "Sync the docs". */
function intentFromName(parts: string[], specificity: number): Intent {
  const started = parts.join(" ").replace(INTERPRETER, "").split(" ");
  const named = started.filter((part, index) => index === 0 || !/^(?:run|exec|tool)$/.test(part));
  // A tool's name says nothing about what one of its subcommands does, but a script's name does.
  const spoken = named.length > 1 && !/(?<!manage)\.\w+$/.test(named[0] ?? "") ? named.slice(1) : named;
  const words = spoken.flatMap(wordsOf).slice(-4);
  const lastPart = wordsOf(spoken.at(-1) ?? "");
  const first = lastPart.find((word) => VERBS.has(word)) ?? words.findLast((word) => VERBS.has(word));
  // `log-rotate` and `delete logs` do more than report. In `build status` and `list backup` the other verb is a noun.
  const changing = words.find(
    (word) => VERBS.has(word) && !READING_VERBS.has(word) && !NOUNS_TOO.has(word) && !NAMES_A_JOB.has(word),
  );
  const verb = first !== undefined && READING_VERBS.has(first) ? (changing ?? first) : first;
  const nouns = words.filter((word) => word !== verb).join(" ");
  const intent: Intent = {
    label: "",
    gist: `run ${named
      .slice(-3)
      .map((part) => part.replace(/^.*\//, ""))
      .join(" ")}`,
    specificity,
  };
  if (verb === undefined) return intent;

  if (READING_VERBS.has(verb)) intent.reads = true;
  if (nouns === "" ? STANDS_ALONE.has(verb) : words.every((word) => word === verb || isNoun(word))) {
    const object = nouns && (SPELLED_OUT.get(nouns) ?? `the ${nouns.replace(ACRONYMS, (word) => word.toUpperCase())}`);
    intent.gist = REPORTS.has(verb)
      ? `read ${object || "the"} ${verb}`
      : `${SPELLED_OUT.get(verb) ?? verb} ${object}`.trim();
    intent.label = capitalize(intent.gist);
  }
  if (GOAL_VERBS.has(verb)) intent.goal = intent.label;
  return intent;
}

function fileIntent(key: string): Intent {
  if (!key.includes("<name>")) return { label: "Update", specificity: 0.5 };
  if (!isChangeNote(key)) return { label: "Write the migration", specificity: 0.3 };
  const noun = /changeset/i.test(key) ? "changeset" : "note";
  return { label: `Add a ${noun}`, gist: `add a ${noun}`, specificity: 0.7 };
}

/** Only a project's own scripts and tools are beyond guessing. */
function ownSpecificity({ key, classification: { program, script, argv } }: Command): number {
  const isFreshBuild = /^(?:\.\/)?(?:target|build|dist|out|\.build)\//.test(argv[0] ?? "");
  const isChore = wordsOf(key.replaceAll("/", " ")).some((word) => CHORES.has(word));
  if (isChore && TRIES_IT_OUT.test(key)) return 0.8;
  if (isFreshBuild || TRIES_IT_OUT.test(key)) return 0.15;
  if (/^(?:git|jj|gh)$/.test(program)) return 0.35;
  return script === undefined && hasRole(program, "guessedCommands") ? 0.3 : 0.8;
}

export function intentOf({ key, command }: { key: string; command?: Command }): Intent {
  if (isFileKey(key)) return fileIntent(key);
  if (command?.inner) {
    // No agent would guess the container or the host.
    const inner = intentOf({ key: command.inner.key, command: command.inner });
    return { ...inner, specificity: Math.min(1, inner.specificity + 0.5) };
  }
  const [, mutation] = / graphql (\w+) /.exec(key) ?? [];
  if (mutation) return { ...intentFromName([mutation], 0.6), reads: undefined };
  const known = knownIntent(key);
  if (known) return known;
  // Any agent that has a browser tool uses it to look at a page.
  if (!command)
    return intentFromName(
      key.replace("mcp:", "").split("/"),
      /browser|chrome|playwright|puppeteer/i.test(key) ? 0.15 : 0.6,
    );
  const { check, argv, subcommands, script, program } = command.classification;
  // A linter is named so, or is told to mend what it finds. A script of the project's may mend anything.
  const isLinter = program.endsWith("lint") || (subcommands.length === 0 && argv.some((word) => /^--?fix$/.test(word)));
  const kind = check ?? (isLinter && script === undefined ? "lint" : undefined);
  return kind
    ? { ...checkIntent(command, kind), check: true }
    : intentFromName(key.split(" "), ownSpecificity(command));
}
