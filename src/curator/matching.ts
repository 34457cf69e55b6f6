import type { Lesson } from "../../vault-schema/contents.ts";
import type { Finding } from "../../vault-schema/finding.ts";
import { groupBy } from "../../vault-schema/tally.ts";
import { overlap } from "../text/keywords.ts";

/** A pattern that has gained or lost a step in five is still the same work. */
const MIN_LIKENESS = 0.6;
/** The share of their steps in the ledger that two patterns of the same work have in common. */
const SAME_PLACES = 0.5;

type Pattern = Pick<Finding, "id" | "projects" | "signature"> & Pick<Lesson, "origin" | "category" | "runs">;

/** A request's id follows from its words, and `forget` may have blanked one of them since. */
function isSameRequest(finding: Pattern, lesson: Lesson): boolean {
  if (lesson.origin !== "requested" || !lesson.text.includes("<redacted:")) return false;
  return finding.runs.length > 0 && finding.runs.every(({ path }) => lesson.runs.some((run) => run.path === path));
}

/** The parts of a signature that are a person's words. */
function wordsIn(signature: string[]): string[] {
  return signature.flatMap((part) => /^(?:rule|ask|use|not) (.+)/.exec(part)?.[1] ?? []);
}

function hasSameEvidence(finding: Pattern, lesson: Lesson): boolean {
  const shared = finding.runs.filter(({ path }) => lesson.runs.some((run) => run.path === path));
  return shared.length > Math.min(finding.runs.length, lesson.runs.length) / 2;
}

/** The phrase by which a wish is known shifts as it is put in new words, but the prompts that were its evidence stay. */
function isSameWish(finding: Pattern, lesson: Lesson): boolean {
  if (finding.category !== "domain-pattern" || lesson.category !== "domain-pattern") return false;
  const theirs = wordsIn(lesson.pattern);
  const sharesWord = wordsIn(finding.signature).some((word) => theirs.some((other) => other.startsWith(word)));
  return sharesWord && hasSameEvidence(finding, lesson);
}

/** A routine that is now found with more steps or fewer, in the same runs. */
function isSameRoutine(finding: Pattern, lesson: Lesson, shared: number): boolean {
  const isWithin = shared > 1 && shared === Math.min(finding.signature.length, lesson.pattern.length);
  return finding.category === "repeated-workflow" && isWithin && hasSameEvidence(finding, lesson);
}

/** The same failures, now known by another line of their error, or cured in a way that is understood otherwise. */
function isSameTrap(finding: Pattern, lesson: Lesson): boolean {
  return finding.signature[0]?.startsWith("error ") === true && hasSameEvidence(finding, lesson);
}

/** Each new finding is compared with each note that is left. */
const knownPlaces = new WeakMap<Pattern["runs"], Set<string>>();

function placesOf({ runs }: Pick<Pattern, "runs">): Set<string> {
  const found =
    knownPlaces.get(runs) ??
    new Set(runs.flatMap(({ places = [] }) => places.map(({ path, position }) => `${path} ${position}`)));
  knownPlaces.set(runs, found);
  return found;
}

/** A later release may give a command another key. The steps of the ledger that it was found in stay where they are. */
function hasSameSteps(finding: Pattern, lesson: Lesson): boolean {
  const [isLine, wasLine] = [finding.signature, lesson.pattern].map(([first]) => first?.startsWith("command "));
  return isLine === wasLine && overlap(placesOf(finding), placesOf(lesson)) >= SAME_PLACES;
}

function likeness(finding: Pattern, lesson: Lesson): number {
  if (finding.origin === "requested" && isSameRequest(finding, lesson)) return 1;
  // The work that agents keep looking up may be work that the person has made a draft of.
  if (finding.signature[0]?.startsWith("new ") && finding.signature[0] === lesson.pattern[0]) return 1;
  const sharesProject = lesson.projects.length === 0 || finding.projects.some((name) => lesson.projects.includes(name));
  // Each request is its own, so asking again brings back what was rejected.
  if (finding.origin !== "mined" || lesson.origin !== "mined" || !sharesProject) return 0;
  const parts = new Set(lesson.pattern);
  const shared = new Set(finding.signature.filter((part) => parts.has(part))).size;
  const all = new Set([...parts, ...finding.signature]).size;
  const score = lesson.category === finding.category && all > 0 ? shared / all : 0;
  const isAkin = score > 0 && (isSameTrap(finding, lesson) || isSameRoutine(finding, lesson, shared));
  const isSame = isAkin || isSameWish(finding, lesson) || hasSameSteps(finding, lesson);
  return isSame ? Math.max(score, MIN_LIKENESS) : score;
}

/** Pairs findings with the notes that they have become, the closest first. Earlier notes win a tie. */
export function matchFindings<F extends Pattern, T extends Lesson>(findings: F[], lessons: T[]): Map<F, T> {
  const [matches, used] = [new Map<F, T>(), new Set<T>()];
  function pair(finding: F, lesson: T): void {
    if (matches.has(finding) || used.has(lesson)) return;
    matches.set(finding, lesson);
    used.add(lesson);
  }
  // Most have the same id, which leaves few to compare each with each.
  const byId = groupBy(lessons, ({ id }) => id);
  for (const finding of findings) for (const lesson of byId.get(finding.id) ?? []) pair(finding, lesson);
  const free = lessons.filter((lesson) => !used.has(lesson));
  const alike = findings
    .filter((finding) => !matches.has(finding))
    .flatMap((finding) => free.map((lesson) => ({ finding, lesson, score: likeness(finding, lesson) })))
    .filter(({ score }) => score >= MIN_LIKENESS)
    .sort((a, b) => b.score - a.score);
  for (const { finding, lesson } of alike) pair(finding, lesson);
  return matches;
}
