// Where a project's checkout is at hand, a step is also judged by what its script or task does there.

import { posix } from "node:path";
import type { Contents, Lesson, LessonRisk } from "../../vault-schema/contents.ts";
import { memoized } from "../../vault-schema/memo.ts";
import { isCheckout } from "../agents/surroundings/checkout.ts";
import { judgedPassages } from "../curator/lines/judged.ts";
import { recipeRisks } from "../curator/step-risks.ts";
import { textAt } from "../hosts/disk.ts";
import { readProjects } from "../vault/projects.ts";
import { expandHome, type Vault } from "../vault/vault.ts";

/** Sets `recipeRisks` on the drafts, skills and handbook lines of those projects. */
export async function withRecipeRisks(vault: Vault, contents: Contents): Promise<Contents> {
  const isAnyScoped = [...contents.drafts, ...contents.skills].some(({ projects }) => projects.length > 0);
  const projects = isAnyScoped ? await readProjects(vault) : [];
  const readerOf = memoized((name) => {
    const root = projects
      .find((project) => project.name === name)
      ?.folders.map(expandHome)
      .find(isCheckout);
    const read = memoized((path) => (root === undefined || path.startsWith("..") ? undefined : textAt(root, path)));
    return root === undefined ? undefined : (path: string): string | undefined => read(posix.normalize(path));
  });
  function judged<T extends Lesson>(lesson: T): T {
    const risks = lesson.projects.flatMap((name): LessonRisk[] => {
      const read = readerOf(name);
      return read ? recipeRisks({ passages: judgedPassages(lesson) }, read) : [];
    });
    return risks.length > 0 ? { ...lesson, recipeRisks: risks } : lesson;
  }
  return {
    ...contents,
    drafts: contents.drafts.map(judged),
    skills: contents.skills.map(judged),
    archive: contents.archive.map((lesson) => (lesson.archived?.cause === "handbook" ? judged(lesson) : lesson)),
  };
}
