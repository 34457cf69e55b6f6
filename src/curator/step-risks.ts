// The risks that no command line shows: in other languages, in sentences, and in the scripts that a command runs.
import type { Lesson, LessonRisk } from "../../vault-schema/contents.ts";
import { withRole } from "../../vault-schema/passages.ts";
import { unique } from "../../vault-schema/tally.ts";
import { ACTING, commandsOf, type Instruction, inlineCode, instructionsIn, warnsAgainst } from "../procedure/index.ts";
import { assessRecipe, changesData, harmOfSentence, isOpaque } from "../steps/index.ts";
import { type ReadFile, recipesOf } from "../steps/recipes.ts";

export function blockRisks({ code }: Instruction): LessonRisk[] {
  return code.flatMap(({ text: source, lang = "" }) =>
    /sql$/i.test(lang) && changesData(source) ? [{ source, reason: "drops or overwrites data" }] : [],
  );
}

/** A step of a procedure that has no command may ask for harm in words. */
export function wordRisks({ role, prose, commands }: Instruction): LessonRisk[] {
  if (role !== "procedure" || commands.length > 0 || warnsAgainst(prose)) return [];
  const harm = harmOfSentence(prose);
  return harm ? [{ source: prose.trim(), reason: harm.reason }] : [];
}

/** The risks in the project's scripts and tasks that its steps run. */
export function recipeRisks(lesson: Pick<Lesson, "passages">, readFile: ReadFile): LessonRisk[] {
  return instructionsIn(lesson, ...ACTING).flatMap((instruction) => {
    // A folder that is only mentioned may be where the step runs, or what it works on.
    const mentioned = inlineCode(instruction).filter((text) => /^[\w.][\w./-]*\/$/.test(text));
    const folders = unique([instruction.folder ? `${instruction.folder}/` : ".", ...mentioned]);
    return instruction.commands.flatMap((source) =>
      folders
        .flatMap((folder) => recipesOf(source, folder, readFile))
        .flatMap((recipe) =>
          assessRecipe(recipe.source).map(({ reason }) => ({ source, reason: `${reason}, in ${recipe.file}` })),
        ),
    );
  });
}

/** What a script does is not in its name alone: the request that it serves tells too. */
export function purposeRisks(
  lesson: Pick<Lesson, "passages"> & Partial<Pick<Lesson, "title" | "description">>,
): LessonRisk[] {
  const steps = instructionsIn(lesson, "procedure", "other");
  const source = commandsOf(steps).find(isOpaque);
  if (source === undefined) return [];
  const said = [lesson.title, lesson.description, ...[...withRole(lesson, "when"), ...steps].map(({ prose }) => prose)];
  const harm = said
    .map((text = "") => (warnsAgainst(text) ? undefined : harmOfSentence(text.replace(/`[^`]*`/g, ""))))
    .find(Boolean);
  return harm ? [{ source, reason: `is run for a purpose that ${harm.reason}` }] : [];
}
