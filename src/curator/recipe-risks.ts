import type { Lesson, LessonRisk } from "../../vault-schema/contents.ts";
import { withRole } from "../../vault-schema/passages.ts";
import { assessRecipe } from "../steps/index.ts";
import { type ReadFile, recipesOf } from "../steps/recipes.ts";
import { commandsIn } from "./commands.ts";

/** The risks in the scripts and tasks that its steps run. */
export function recipeRisks(lesson: Pick<Lesson, "passages">, readFile: ReadFile): LessonRisk[] {
  return withRole(lesson, "prerequisites", "procedure", "pitfalls", "verification", "other").flatMap((passage) => {
    const folder = passage.code.find(({ text }) => /^[\w.][\w./-]*\/$/.test(text))?.text ?? ".";
    return commandsIn(passage).flatMap((source) =>
      recipesOf(source, folder, readFile).flatMap((recipe) =>
        assessRecipe(recipe.source).map(({ reason }) => ({ source, reason: `${reason}, in ${recipe.file}` })),
      ),
    );
  });
}
