// When to take a step that only some runs took.
import type { Phrase } from "../../../vault-schema/markdown.ts";
import { bestBy, countSessions, share } from "../../../vault-schema/tally.ts";
import { isChangeNote, isFileKey, isProse } from "../../steps/files.ts";
import { actsOnRepository } from "../../steps/key.ts";
import { INSTALL } from "../../tools/intents.ts";
import { MIN_RECURRENCE, type Run } from "../discover/candidate.ts";
import type { Slot } from "../discover/order.ts";
import type { ProcedureStep } from "../pattern.ts";
import { countTraits, editsBefore, filesWith, isKind, traitsOf } from "./changes.ts";
import { newsOf } from "./merits.ts";
import { isBound, type Part } from "./part.ts";

/** A step that no more than this share of the runs took is marked as such. */
const PARTIAL_SHARE = 0.75;
/** By how much a cause must be commoner in the runs that took the step. */
const CONTRAST = 0.7;
/** A streak is a change of practice if chance would give it less often than this. */
const UNLIKELY = 0.02;
const LATEST_RUNS = 200;

/** Steps that are left out for a reason of their own, whatever the project. */
const OWN_CONDITIONS: [key: RegExp, condition: string][] = [
  [/^git checkout -b/, "unless you are on a branch for this work"],
  [/^git checkout$/, "unless you are on it"],
  [/^git (?:branch -d|push --delete|worktree remove)/, "if it is still there"],
  [/^(?:gh pr|glab mr) create/, "unless there is one"],
  [/ compose up$/, "unless they are running"],
  [/ login$/, "unless you are logged in"],
];

interface Split {
  part: Part;
  taken: Run[];
  skipped: Run[];
  /** The steps before it. */
  earlier: Part[];
  all: Part[];
}

function ways(among: number, chosen: number): number {
  let count = 1;
  for (let index = 0; index < chosen; index++) count *= (among - index) / (index + 1);
  return count;
}

/** The trait that best tells the runs that took the step from the others, if that is more than chance. */
function cause({ taken, skipped }: Split, traitsIn: (run: Run) => string[]): string | undefined {
  // A run of which nothing is known speaks for neither side.
  const [took, left] = [taken, skipped].map((runs) => runs.map(traitsIn).filter((own) => own.length > 0));
  if (!took || !left || took.length < 2 || left.length < 2) return undefined;
  const [withStep, without] = [countTraits(took), countTraits(left)];
  const contrast = (trait: string): number =>
    (withStep.get(trait) ?? 0) / took.length - (without.get(trait) ?? 0) / left.length;
  const best = bestBy(withStep.keys(), contrast);
  if (best === undefined || contrast(best) < CONTRAST) return undefined;
  const [hits, misses] = [withStep.get(best) ?? 0, without.get(best) ?? 0];
  const chance = (ways(took.length, hits) * ways(left.length, misses)) / ways(took.length + left.length, hits + misses);
  return chance < UNLIKELY ? best : undefined;
}

function afterChange(split: Split): Phrase[] | undefined {
  const { step, intent } = split.part;
  // Whether to tag or pull does not hang on the files, nor one document on the others, whatever a few runs suggest.
  if (actsOnRepository(step.key) || intent.reads || (step.kind === "edit" && isProse(step.text))) return undefined;
  const own = split.all.flatMap(({ slot, step }) => (isFileKey(step.key) ? [slot] : []));
  // Among the many single files of a few runs, one would fit by chance.
  const mayCause = (trait: string): boolean =>
    trait.endsWith("/") || (!isChangeNote(step.key) && (isKind(trait) || split.taken.length >= 6));
  const bearsOnDocuments = /doc|markdown|site|spell/.test(`${step.folder} ${step.text}`);
  const traitsIn = (run: Run): string[] => {
    const paths = editsBefore(run, true).filter((path) => !own.some((slot) => slot.get(run)?.step.text === path));
    const telling = paths.filter((path) => bearsOnDocuments || !isProse(path));
    return paths.length === 0 ? [] : ["", ...traitsOf(telling).filter(mayCause)];
  };
  const trait = cause(split, traitsIn);
  return trait ? ["if ", ...filesWith(trait), " changed"] : undefined;
}

function withEarlierStep({ part, taken, skipped, earlier }: Split): Phrase[] | undefined {
  const goesWith = ({ slot, step, intent }: Part): boolean =>
    step.partial !== undefined &&
    !intent.check &&
    share(taken, (run) => slot.has(run)) >= 0.9 &&
    share(skipped, (run) => slot.has(run)) <= 0.1;
  const index = skipped.length >= 2 && !part.intent.check ? earlier.findIndex(goesWith) : -1;
  return index < 0 ? undefined : [`if you took step ${index + 1}`];
}

function byItsNature({ part, all, taken, skipped }: Split): Phrase[] | undefined {
  const { step, intent } = part;
  if (isChangeNote(step.key)) return ["if users will notice the change"];
  if (intent === INSTALL) return ["if they are missing or have changed"];
  const known = OWN_CONDITIONS.find(([key]) => key.test(step.key));
  if (known || !intent.check) return known && [known[1]];
  const isElsewhere =
    step.folder && !step.folder.includes("<") && all.some((other) => other.step.folder !== step.folder);
  if (isElsewhere) return ["if ", ...filesWith(`${step.folder}/`), " changed"];
  // A check that any agent knows, and that most sessions did without, was only run nearby.
  const isUsual = countSessions(taken) >= countSessions([...taken, ...skipped]) / 2;
  return isUsual || newsOf(part) > 0 || isBound(part) ? ["if the change bears on it"] : undefined;
}

/** How many of the latest runs all took the step, or all left it out, if that is more than chance. */
function streakOf(slot: Slot, oldestFirst: Run[], took: boolean): number {
  const latest = oldestFirst.slice(oldestFirst.findLastIndex((run) => slot.has(run) !== took) + 1);
  const rate = share(oldestFirst, (run) => slot.has(run) === took);
  const sessions = countSessions(latest);
  return sessions > MIN_RECURRENCE && rate ** sessions < UNLIKELY ? latest.length : 0;
}

/** The project has stopped taking this step. */
export function isAbandoned(slot: Slot, oldestFirst: Run[]): boolean {
  return slot.size <= PARTIAL_SHARE * oldestFirst.length && streakOf(slot, oldestFirst, false) > 0;
}

/** `earlier` are the steps before it, as they will be told, and `all` are all that the runs took. */
export function partialityOf(part: Part, earlier: Part[], all: Part[], oldestFirst: Run[]): ProcedureStep["partial"] {
  const { slot } = part;
  if (slot.size > PARTIAL_SHARE * oldestFirst.length) return undefined;
  const runs = oldestFirst.slice(-LATEST_RUNS);
  const [taken, skipped] = [runs.filter((run) => slot.has(run)), runs.filter((run) => !slot.has(run))];
  const split = { part, taken, skipped, all, earlier };
  const streak = streakOf(slot, oldestFirst, true);
  const adopted = streak > 0 ? [`as each of the last ${streak} runs did`] : undefined;
  const reason = adopted ?? afterChange(split) ?? withEarlierStep(split);
  // A check that nearly every session comes to is only left out of the quick rounds in between.
  if (!reason && part.intent.check && countSessions(taken) > PARTIAL_SHARE * countSessions(runs)) return undefined;
  return { taken: slot.size, of: oldestFirst.length, condition: reason ?? byItsNature(split) };
}
