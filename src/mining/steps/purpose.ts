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
  const spoken = (parts.length > 1 ? parts.slice(1) : parts).filter(
    (part) => !/^(?:run|exec|artisan|manage\.py)$/.test(part),
  );
  const words = spoken.flatMap(wordsOf).slice(-4);
  const lastPart = wordsOf(spoken.at(-1) ?? "");
  const verb = lastPart.find((word) => VERBS.has(word)) ?? words.findLast((word) => VERBS.has(word));
  if (verb === undefined) {
    const name = words.join(" ") || wordsOf(parts[0] ?? "").join(" ") || "it";
    return { label: `Run ${name}`, gist: `run ${name}`, specificity };
  }
  const nouns = words.filter((word) => word !== verb);
  const object = nouns.length === 0 ? "" : (SPELLED_OUT.get(nouns.join(" ")) ?? `the ${nouns.join(" ")}`);
  const phrase = REPORTS.has(verb) ? `read ${object || "the"} ${verb}` : `${SPELLED_OUT.get(verb) ?? verb} ${object}`;
  const gist = phrase.trim();
  const intent: Intent = { label: capitalize(gist), gist, specificity };
  if (READING_VERBS.has(verb)) intent.reads = true;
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
  if (key.startsWith("mcp:")) return intentFromName(key.slice("mcp:".length).split("/"), 0.6);
  const known = knownIntent(key);
  if (known) return known;
  const check = command?.classification.check;
  if (command && check) return checkIntent(command, check);
  // Running a source file, or the project's own program, is how any agent tries its work.
  const triesItOut = /^(?:\S+ (?:run )?(?:dev|start|serve|run)|(?:node|python|ruby|php|bun|tsx)(?: [^/\s]+)?)$/.test(
    key,
  );
  return intentFromName(key.split(" "), triesItOut ? 0.15 : /^(?:git|jj|gh) /.test(key) ? 0.35 : 0.8);
}
