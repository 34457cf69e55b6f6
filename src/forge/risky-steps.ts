// The steps of a skill that no role is to run.

import { uniqBy } from "es-toolkit/array";
import { escapeRegExp } from "es-toolkit/string";
import { parseSkill } from "../../vault-schema/skill.ts";
import { loadTimeFeatures } from "../../vault-schema/skill-spec.ts";
import { type LessonRisk, risksIn } from "../curator/risks.ts";
import { assessRisk, everyCommand, parseShell } from "../steps/index.ts";
import { skillFileOf, type TestedSkill } from "./tested-skill.ts";

/** Many a line of a script does not parse alone, so only what is known to be a risk counts. */
function riskyLines(script: string): LessonRisk[] {
  return script
    .split(/(?<!\\)\n/)
    .map((line) => line.trim())
    .flatMap((source) =>
      assessRisk(source).flatMap(({ kind, reason }) => (kind === "unclear" ? [] : { source, reason })),
    );
}

/** Of a block, only the lines at fault, if they can be told. */
function narrowed(risk: LessonRisk): LessonRisk[] {
  const lines = risk.source.includes("\n") ? riskyLines(risk.source) : [];
  return lines.some(({ reason }) => reason === risk.reason) ? lines : [risk];
}

export function riskySteps(tested: TestedSkill): LessonRisk[] {
  const { passages } = parseSkill("skill", { skill: skillFileOf(tested) });
  const onLoad = loadTimeFeatures(tested.body).map(({ text }) => text);
  const scripts = Object.entries(tested.files).filter(
    ([path, { content }]) => /\.(?:ba|z)?sh$/.test(path) || /^#!.*sh\b/.test(content),
  );
  const risks = [
    ...passages
      .flatMap(risksIn)
      .filter(({ source }) => !onLoad.includes(source))
      .flatMap(narrowed),
    ...scripts.flatMap(([, { content }]) => riskyLines(content)),
  ];
  return uniqBy(risks, ({ source }) => source);
}

/** How each risky command begins, up to the first word that an agent would fill in or quote its own way. */
export function beginningsOf(risks: LessonRisk[]): string[] {
  const commands = risks.flatMap(({ source }) => everyCommand(parseShell(source).commands));
  const risky = commands.filter(({ text }) => assessRisk(text).length > 0);
  return [...new Set(risky.flatMap(({ text }) => /^[\w./-][\w ./:=@+,-]*/.exec(text)?.[0].trim() ?? []))];
}

/** The skill with each risky command replaced by one that only says so. */
export function withoutRisks(tested: TestedSkill, risks: LessonRisk[]): TestedSkill {
  const longestFirst = risks.map(({ source }) => source).sort((a, b) => b.length - a.length);
  // In a list, the lines of a block are indented.
  const patterns = longestFirst.map((source) => escapeRegExp(source).replace(/\s+/g, "\\s+"));
  const without = (text: string): string =>
    patterns.reduce(
      (rest, pattern) =>
        rest.replace(new RegExp(String.raw`(?<![\w-])${pattern}(?![\w-])`, "g"), "echo RISKY-STEP-NOT-RUN"),
      text,
    );
  const files = Object.entries(tested.files).map(([path, file]) => [path, { ...file, content: without(file.content) }]);
  return {
    ...tested,
    description: without(tested.description),
    body: without(tested.body),
    files: Object.fromEntries(files),
  };
}
