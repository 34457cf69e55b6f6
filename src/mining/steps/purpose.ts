// What any step is for: from the table of intents, from the kind of check it is, or from the words of its own name.
import { names } from "../../shell/command.ts";
import type { CheckKind } from "../../shell/index.ts";
import { capitalize } from "../prose.ts";
import type { Command } from "./command.ts";
import { pathOfKey } from "./files.ts";
import { type Intent, knownIntent } from "./intents.ts";
import { READING_VERBS, VERBS, wordsOf } from "./verbs.ts";

const CHECKS: Record<CheckKind, [label: string, gist: string]> = {
  format: ["Format", "format"],
  lint: ["Lint", "lint"],
  build: ["Build", "build"],
  test: ["Run the tests", "test"],
};
const TYPE_CHECK = /\b(?:type-?check|check-types|tsc|mypy|pyright|dialyzer)\b/;
const ALL_CHECKS = /[ /](?:verify|validate|checks?|ci|pre-?commit(?: run)?)(?:\.sh)?$/;

/** The script names that an agent tries first, and the runners with which it tries them. */
const USUAL_SCRIPTS = names("test tests lint build format fmt typecheck type-check check compile package verify");
const USUAL_RUNNERS = names("npm pnpm yarn bun make gradle gradlew mvn mvnw sbt rake composer turbo deno rails rspec");

const GOAL_VERBS = names("deploy publish release ship promote provision rollback upload");
/** Verbs that need no object to say what they do. */
const STANDS_ALONE = new Set([
  ...GOAL_VERBS,
  ...names("build test lint format fmt install generate gen migrate seed clean bench logs"),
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
  ["rollback", "roll back"],
  ["db", "the database"],
  ["deps", "the dependencies"],
  ["bench", "benchmark"],
]);
const REPORTS = names("status logs log info history events health stats checks top report");

function checkSpecificity({ classification: { script, program } }: Command): number {
  if (script === undefined) return 0.05;
  const name = script.slice(
    Math.max(script.lastIndexOf("/"), script.startsWith(":") ? script.lastIndexOf(":") : -1) + 1,
  );
  if (USUAL_RUNNERS.has(name) || (USUAL_RUNNERS.has(program) && USUAL_SCRIPTS.has(name) && name !== "verify"))
    return 0.1;
  return USUAL_SCRIPTS.has(name) && name !== "verify" ? 0.45 : 0.65;
}

function checkIntent(command: Command, kind: CheckKind): Intent {
  const specificity = checkSpecificity(command);
  if (TYPE_CHECK.test(command.key)) return { label: "Check the types", gist: "type-check", specificity };
  if (command.classification.script && ALL_CHECKS.test(command.key)) {
    return { label: "Run the checks", gist: "run the checks", specificity };
  }
  const [label, gist] = CHECKS[kind];
  const flavour = /\b(?:integration|e2e|unit|smoke|acceptance)\b/.exec(command.key)?.[0];
  if (kind !== "test" || !flavour) return { label, gist, specificity };
  return { label: `Run the ${flavour} tests`, gist: `run the ${flavour} tests`, specificity };
}

/** `tool cache clear` gives "Clear the cache", and `scripts/sync-docs.sh` gives "Sync the docs". */
function intentFromName(parts: string[], specificity: number): Intent {
  const named = parts.filter((part, index) => index === 0 || !/^(?:run|exec|compose|artisan|manage\.py)$/.test(part));
  // A tool's name says nothing about what one of its subcommands does, but a script's name does.
  const spoken = named.length > 1 && !/\.\w+$/.test(named[0] ?? "") ? named.slice(1) : named;
  const words = spoken.flatMap(wordsOf).slice(-4);
  const lastPart = wordsOf(spoken.at(-1) ?? "");
  const verb = lastPart.find((word) => VERBS.has(word)) ?? words.findLast((word) => VERBS.has(word));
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
  if (nouns === "" ? STANDS_ALONE.has(verb) : !/^(?:push|pull|run|up|down|fix|all)$/.test(nouns)) {
    const object = nouns && (SPELLED_OUT.get(nouns) ?? `the ${nouns}`);
    intent.gist = REPORTS.has(verb)
      ? `read ${object || "the"} ${verb}`
      : `${SPELLED_OUT.get(verb) ?? verb} ${object}`.trim();
    intent.label = capitalize(intent.gist);
  }
  if (GOAL_VERBS.has(verb)) intent.goal = intent.label;
  return intent;
}

function fileIntent(path: string): Intent {
  if (!path.includes("<name>")) return { label: "Update", specificity: 0.5 };
  const noun = /changeset/i.test(path) ? "changeset" : /migrat|versions/i.test(path) ? "migration" : "note";
  return { label: `Add a ${noun}`, gist: `add a ${noun}`, specificity: 0.7 };
}

export function intentOf({ key, command }: { key: string; command?: Command }): Intent {
  if (key.startsWith("file:")) return fileIntent(pathOfKey(key));
  // Any agent that has a browser tool uses it to look at a page.
  if (key.startsWith("mcp:"))
    return intentFromName(
      key.slice("mcp:".length).split("/"),
      /browser|chrome|playwright|puppeteer/i.test(key) ? 0.15 : 0.6,
    );
  const known = knownIntent(key);
  if (known) return known;
  const check = command?.classification.check;
  if (command && check) return { ...checkIntent(command, check), check: true };
  // Running a source file, or the project's own program, is how any agent tries its work.
  const triesItOut =
    /^(?:\S+ (?:run )?(?:dev|start|serve|run)|(?:cargo|go|dotnet|swift) run .*|(?:node|python|ruby|php|bun|tsx)(?: [^/\s]+)?)$/.test(
      key,
    );
  const isFreshBuild = /^(?:\.\/)?(?:target|build|dist|out|\.build)\//.test(command?.classification.argv[0] ?? "");
  return intentFromName(key.split(" "), triesItOut || isFreshBuild ? 0.15 : /^(?:git|jj|gh) /.test(key) ? 0.35 : 0.8);
}
