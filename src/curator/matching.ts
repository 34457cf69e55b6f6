import type { Lesson } from "../../vault-schema/contents.ts";
import type { Finding } from "../../vault-schema/finding.ts";

/** A pattern that has gained or lost a step in five is still the same work. */
const MIN_LIKENESS = 0.6;

type Pattern = Pick<Finding, "id" | "projects" | "signature"> & Pick<Lesson, "origin" | "category" | "runs">;

/** A request's id follows from its words, and `forget` may have blanked one of them since. */
function isSameRequest(finding: Pattern, lesson: Lesson): boolean {
  if (lesson.origin !== "requested" || !lesson.text.includes("<redacted:")) return false;
  return finding.runs.length > 0 && finding.runs.every(({ path }) => lesson.runs.some((run) => run.path === path));
}

function likeness(finding: Pattern, lesson: Lesson): number {
  if (finding.id === lesson.id) return 2;
  if (finding.origin === "requested" && isSameRequest(finding, lesson)) return 1;
  const sharesProject = lesson.projects.length === 0 || finding.projects.some((name) => lesson.projects.includes(name));
  // Each request is its own, so asking again brings back what was rejected.
  if (finding.origin !== "mined" || lesson.origin !== "mined" || !sharesProject) return 0;
  const parts = new Set(lesson.pattern);
  const shared = new Set(finding.signature.filter((part) => parts.has(part))).size;
  const all = new Set([...parts, ...finding.signature]).size;
  return lesson.category === finding.category && all > 0 ? shared / all : 0;
}

/** Pairs findings with the notes that they have become, the closest first. Earlier notes win a tie. */
export function matchFindings<F extends Pattern, T extends Lesson>(findings: F[], lessons: T[]): Map<F, T> {
  const pairs = findings
    .flatMap((finding) => lessons.map((lesson) => ({ finding, lesson, score: likeness(finding, lesson) })))
    .filter(({ score }) => score >= MIN_LIKENESS)
    .sort((a, b) => b.score - a.score);
  const [matches, used] = [new Map<F, T>(), new Set<T>()];
  for (const { finding, lesson } of pairs) {
    if (matches.has(finding) || used.has(lesson)) continue;
    matches.set(finding, lesson);
    used.add(lesson);
  }
  return matches;
}
