// Where a project's checkout is at hand, a step is also judged by what its script or task does there.

import { join, posix } from "node:path";
import type { Contents, Lesson, LessonRisk } from "../../vault-schema/contents.ts";
import { memoized } from "../../vault-schema/memo.ts";
import { shortHash } from "../../vault-schema/short-hash.ts";
import { isCheckout } from "../agents/surroundings/checkout.ts";
import { judgedPassages } from "../curator/lines/judged.ts";
import { recipeRisks } from "../curator/step-risks.ts";
import { textAt } from "../hosts/disk.ts";
import { readKeyed, writeKeyed } from "../vault/cache.ts";
import { readProjects } from "../vault/projects.ts";
import { stampOf } from "../vault/stamp.ts";
import { expandHome, type Vault } from "../vault/vault.ts";

/** What was found in one checkout. It holds while none of the files that were looked for there has changed. */
interface Judged {
  stamps: Record<string, string>;
  /** By the hash of a lesson's text. */
  risks: Record<string, LessonRisk[]>;
}

function risksIn(vault: Vault, project: string, root: string, lessons: Lesson[]): Map<Lesson, LessonRisk[]> {
  const name = `recipes/${project}`;
  const stored = readKeyed<Judged>(vault, name, shortHash(root));
  const holds = stored && Object.entries(stored.stamps).every(([path, stamp]) => stampOf(join(root, path)) === stamp);
  const { stamps, risks: known } = holds ? stored : ({ stamps: {}, risks: {} } as Judged);
  const read = memoized((path) => {
    if (path.startsWith("..")) return undefined;
    stamps[`./${path}`] ??= stampOf(join(root, path));
    return textAt(root, path);
  });
  const risks: Judged["risks"] = {};
  const found = lessons.map((lesson): [Lesson, LessonRisk[]] => {
    const key = shortHash(lesson.text, 16);
    risks[key] = known[key] ?? recipeRisks({ passages: judgedPassages(lesson) }, (path) => read(posix.normalize(path)));
    return [lesson, risks[key]];
  });
  if (Object.keys(risks).some((key) => !known[key])) writeKeyed(vault, name, shortHash(root), { stamps, risks });
  return new Map(found);
}

/** Sets `recipeRisks` on the drafts, skills and handbook lines of those projects. */
export async function withRecipeRisks(vault: Vault, contents: Contents): Promise<Contents> {
  const { drafts, skills, archive } = contents;
  const lessons = [...drafts, ...skills, ...archive.filter(({ archived }) => archived?.cause === "handbook")];
  const isAnyScoped = lessons.some(({ projects }) => projects.length > 0);
  const byProject = new Map<string, Map<Lesson, LessonRisk[]>>();
  for (const { name, folders } of isAnyScoped ? await readProjects(vault) : []) {
    const own = lessons.filter(({ projects }) => projects.includes(name));
    const root = own.length > 0 && folders.map(expandHome).find(isCheckout);
    if (root) byProject.set(name, risksIn(vault, name, root, own));
  }
  function judged<T extends Lesson>(lesson: T): T {
    const risks = lesson.projects.flatMap((name) => byProject.get(name)?.get(lesson) ?? []);
    return risks.length > 0 ? { ...lesson, recipeRisks: risks } : lesson;
  }
  return { ...contents, drafts: drafts.map(judged), skills: skills.map(judged), archive: archive.map(judged) };
}
