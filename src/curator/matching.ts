import type { Guide } from "../../vault-schema/contents.ts";
import type { Finding } from "../../vault-schema/finding.ts";

/** A pattern that has gained or lost a step in five is still the same work. */
const MIN_LIKENESS = 0.6;

type Pattern = Pick<Finding, "id" | "projects" | "signature"> & Pick<Guide, "origin" | "category" | "runs">;

/** A request's id follows from its words, and `forget` may have blanked one of them since. */
function isSameRequest(finding: Pattern, guide: Guide): boolean {
  if (guide.origin !== "requested" || !guide.text.includes("<redacted:")) return false;
  return finding.runs.length > 0 && finding.runs.every(({ path }) => guide.runs.some((run) => run.path === path));
}

function likeness(finding: Pattern, guide: Guide): number {
  if (finding.id === guide.id) return 2;
  if (finding.origin === "requested" && isSameRequest(finding, guide)) return 1;
  const sharesProject = guide.projects.length === 0 || finding.projects.some((name) => guide.projects.includes(name));
  // Each request is its own, so asking again brings back what was rejected.
  if (finding.origin !== "mined" || guide.origin !== "mined" || !sharesProject) return 0;
  const parts = new Set(guide.pattern);
  const shared = new Set(finding.signature.filter((part) => parts.has(part))).size;
  const all = new Set([...parts, ...finding.signature]).size;
  return guide.category === finding.category && all > 0 ? shared / all : 0;
}

/** Pairs findings with the notes that they have become, the closest first. Earlier notes win a tie. */
export function matchFindings<F extends Pattern, T extends Guide>(findings: F[], guides: T[]): Map<F, T> {
  const pairs = findings
    .flatMap((finding) => guides.map((guide) => ({ finding, guide, score: likeness(finding, guide) })))
    .filter(({ score }) => score >= MIN_LIKENESS)
    .sort((a, b) => b.score - a.score);
  const [matches, used] = [new Map<F, T>(), new Set<T>()];
  for (const { finding, guide } of pairs) {
    if (matches.has(finding) || used.has(guide)) continue;
    matches.set(finding, guide);
    used.add(guide);
  }
  return matches;
}
