import type { Draft, Lesson } from "../../vault-schema/contents.ts";
import type { Passage } from "../../vault-schema/passages.ts";
import { coreCommands, isSameError, procedureOf } from "../procedure/index.ts";
import { STOP_WORDS } from "../text/keywords.ts";
import { names } from "../text/word-list.ts";
import { analysed } from "./analysis.ts";
import { hasRefusedFix, isUnjudgedRule, needsApproval } from "./objections.ts";
import type { FixGist } from "./refused-fixes.ts";
import { describeRisk, risksIn, risksOf } from "./risks.ts";

/** Words that any description may hold, and that say nothing of its subject. */
const FILLER = names("use used using asked ask asks skill project must always never instead user person");

/** Up to this many words around a command only label it. More say something that a merge would lose. */
const MAX_LABEL_WORDS = 10;

function wordsOf(text: string): string[] {
  return text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
}

function keywords({ description, projects }: Lesson): Set<string> {
  const own = new Set(projects.flatMap(wordsOf));
  const words = wordsOf(description).filter(
    (word) => word.length > 2 && ![STOP_WORDS, FILLER, own].some((idle) => idle.has(word)),
  );
  return new Set(words.map((word) => word.replace(/(?<=...[^s])s$/, "")));
}

function corePaths(lesson: Lesson): string {
  return analysed(lesson, "core paths", () =>
    [...new Set(coreCommands(lesson).map(({ path }) => path))].sort().join("\n"),
  );
}

function quotedErrors(lesson: Lesson): string[] {
  return analysed(lesson, "quoted errors", () => procedureOf(lesson).trigger.errors);
}

/** Two errors with one fix are two recoveries, since each is found by its own error. */
function quoteOtherErrors(a: Lesson, b: Lesson): boolean {
  const [ours, theirs] = [quotedErrors(a), quotedErrors(b)];
  const overlap = ours.some((one) => theirs.some((other) => isSameError(one, other)));
  return ours.length > 0 && theirs.length > 0 && !overlap;
}

/** Why `draft` duplicates `other`, or nothing if it does not. */
export function duplicateReason(draft: Lesson, other: Lesson, keywordsNeeded: number): string | undefined {
  if (other.projects.length > 0 && !draft.projects.some((project) => other.projects.includes(project)))
    return undefined;
  if (draft.name === other.name) return "same name";
  // A skill that Wellworn did not write has no category.
  if (other.category !== undefined && draft.category !== other.category) return undefined;
  if (draft.category === "error-recovery" && quoteOtherErrors(draft, other)) return undefined;
  const [ours, theirs] = [corePaths(draft), corePaths(other)];
  if (ours && theirs) return ours === theirs ? "same steps" : undefined;
  if (other.category === undefined) return undefined;
  const known = keywords(other);
  const shared = [...keywords(draft)].filter((word) => known.has(word));
  return shared.length >= keywordsNeeded ? `both are about ${shared.slice(0, 6).join(", ")}` : undefined;
}

/** Counts such as "6 of 14 runs" change as evidence grows, and make no difference. */
function gist({ markdown }: Passage): string {
  return wordsOf(markdown.replace(/\([^()]*\d+ of \d+[^()]*\)/g, "")).join(" ");
}

/** What `draft` says and `target` does not. */
export function newPassages(draft: Lesson, target: Lesson): Passage[] {
  const known = new Set(target.passages.map(gist));
  return draft.passages.filter((passage) => passage.role !== "effects" && !known.has(gist(passage)));
}

/** Whether `draft` has a step that `target` lacks, or has its steps in another order. */
export function changesProcedure(draft: Lesson, target: Lesson): boolean {
  const theirs = coreCommands(target).map(({ shape }) => shape);
  let next = 0;
  return coreCommands(draft).some(({ shape }) => {
    next = theirs.indexOf(shape, next) + 1;
    return next === 0;
  });
}

function isOwnText(passage: Passage): boolean {
  if (passage.role === "pitfalls" || passage.role === "when") return false;
  return passage.role !== "procedure" || passage.code.length === 0 || wordsOf(passage.prose).length > MAX_LABEL_WORDS;
}

/** Why only a person may merge `draft` into `target`, or nothing if the curator may. */
export function mergeObstacle(draft: Draft, target: Lesson, refused: FixGist[]): string | undefined {
  if (changesProcedure(draft, target)) return "change its procedure";
  const added = newPassages(draft, target);
  const known = new Set(risksOf(target).map(({ reason }) => reason));
  // Approving one risky command approves no other, so a pitfall is judged whatever risks the target has.
  const risk = added.flatMap((one) =>
    risksIn(one).filter(({ reason }) => one.role === "pitfalls" || !known.has(reason)),
  )[0];
  if (risk) return `add a risk: ${describeRisk(risk)}`;
  const pitfalls = procedureOf(draft).fixes.filter(({ pitfall }) => pitfall && added.includes(pitfall));
  if (pitfalls.some((fix) => needsApproval(fix, draft))) return "add a fix that only you may promote";
  if (hasRefusedFix(draft, refused, pitfalls)) return "add a fix that you dismissed";
  if (isUnjudgedRule(draft) && added.some(({ role }) => role !== "when"))
    return "decide on a rule that you have not seen";
  if (draft.files.length > 0 || (draft.edited.text && added.some(isOwnText))) return "drop text that a person wrote";
  return undefined;
}
