import { uniqBy } from "es-toolkit/array";
import { type Lesson, type LessonRisk, minedScript } from "../../vault-schema/contents.ts";
import type { Passage, Role } from "../../vault-schema/passages.ts";
import { loadTimeFeatures } from "../../vault-schema/skill-spec.ts";
import { instructionOf } from "../procedure/index.ts";
import { assessMcpCall, assessWrite, type LocatedRisk, locateRisks, looksLikeCommand } from "../steps/index.ts";
import { analysed } from "./analysis.ts";
import { judgedPassages } from "./lines/judged.ts";
import { manualJudge } from "./manual-risks.ts";
import { blockRisks, purposeRisks, wordRisks } from "./step-risks.ts";

export type { LessonRisk };

/** These describe; every other section may tell an agent what to do. */
const DESCRIBING: Role[] = ["effects", "line", "when", "related"];
const CHANGES_A_FILE = /\b(add|append|edit|write|create|change|update|set|put|copy|delete|remove)\b/i;
/** `@name` makes a host load that file, but in a manual it is nearly always a decorator or a person's handle. */
const HANDLE = /^@\w[\w-]*(?:\(.*|[.,:;!?)"']*)$/;
/** Characters of a command that a reason quotes. */
const CITED = 60;

/** `judge` gives the risks of a command or a block. */
function risksBy(judge: (source: string) => LocatedRisk[], passage: Passage): LessonRisk[] {
  // Effects stays behind in the vault, and a script becomes a file that no host interprets.
  const isLoaded = passage.role !== "effects" && passage.role !== "script";
  const onLoad = (isLoaded ? loadTimeFeatures(passage.markdown) : []).map(({ text, effect }) => ({
    source: text,
    reason: `${effect} while the skill loads`,
  }));
  if (DESCRIBING.includes(passage.role)) return onLoad;
  const instruction = instructionOf(passage);
  const paths = CHANGES_A_FILE.test(passage.prose)
    ? passage.code.filter(({ text }) => !/\s/.test(text) && !looksLikeCommand(text))
    : [];
  return [
    ...instruction.commands.flatMap((source) =>
      judge(source).map(({ reason, line }) =>
        source.length > CITED || source.includes("\n") ? { source, reason, line } : { source, reason },
      ),
    ),
    ...paths.flatMap(({ text }) => assessWrite(text).map(({ reason }) => ({ source: text, reason }))),
    ...instruction.toolNames.flatMap((source) => assessMcpCall(source).map(({ reason }) => ({ source, reason }))),
    ...blockRisks(instruction),
    ...wordRisks(instruction),
    ...onLoad,
  ];
}

export function risksIn(passage: Passage): LessonRisk[] {
  return risksBy(locateRisks, passage);
}

/** An imported skill's headings are its author's, so every section counts. */
function importedRisks(passages: Passage[]): LessonRisk[] {
  const judge = manualJudge(passages);
  return passages
    .flatMap((passage) => risksBy(judge, passage.role === "other" ? passage : { ...passage, role: "other" }))
    .filter(({ source }) => !HANDLE.test(source));
}

type Judged = Pick<Lesson, "passages"> &
  Partial<Pick<Lesson, "origin" | "title" | "description" | "category" | "recipeRisks">>;

/** The risks of its text, each as often as it stands there. */
export function risksInText(lesson: Judged): LessonRisk[] {
  const { passages, origin, recipeRisks = [] } = lesson;
  if (origin === "imported") return analysed(lesson, "imported risks", () => importedRisks(passages));
  const judged = judgedPassages(lesson);
  const ofSteps = [...analysed(lesson, "risks", () => judged.flatMap(risksIn)), ...recipeRisks];
  if (ofSteps.length > 0) return ofSteps;
  const question = `risks of ${lesson.title}: ${lesson.description}`;
  return analysed(lesson, question, () => purposeRisks({ ...lesson, passages: judged }));
}

/** Each risk of each step once. The script that a skill was mined with only repeats its steps. */
export function risksOf(lesson: Lesson): LessonRisk[] {
  const unchecked = lesson.files.find((file) => file !== minedScript(lesson));
  const ofFiles: LessonRisk[] = unchecked ? [{ source: unchecked, reason: "comes with it and was not checked" }] : [];
  return uniqBy([...risksInText(lesson), ...ofFiles], ({ source, reason, line = source }) => `${line}\n${reason}`);
}

export function describeRisk({ source, reason, line = source }: LessonRisk): string {
  return `\`${line.length > CITED ? `${line.slice(0, CITED - 1)}…` : line}\` ${reason}`;
}
