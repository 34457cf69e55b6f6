// One purpose gives one draft, however many candidates led to it.
import { isSubset } from "es-toolkit/array";
import { countSessions, share, sumBy } from "../../../vault-schema/tally.ts";
import { COMMITS } from "../../steps/intents.ts";
import { intentOf } from "../../steps/purpose.ts";
import { overlap } from "../../text/keywords.ts";
import { plainText } from "../../text/series.ts";
import type { Intent } from "../../tools/intents.ts";
import { type Candidate, withSteps } from "../discover/candidate.ts";
import { joinCandidates } from "../discover/join.ts";
import { confidenceOf, GUESSABLE } from "../draft/confidence.ts";
import type { Pattern } from "../pattern.ts";

/** With only the steps that its pattern tells. */
export interface Workflow extends Candidate {
  pattern: Pattern;
  isHabit: boolean;
  /** The person has words for it. */
  isAskedFor: boolean;
  goal: string | undefined;
  /** The stems of the telling words with which the person asks for it. */
  said: string[];
  /** It is worth no draft by itself, but its steps may complete another's. */
  isJunk: boolean;
}

/**
 * Of two workflows for one purpose, the fuller is worth this much confidence for each further step, and twice as much
 * for twice the sessions. A doubt costs as much.
 */
const STEP_WORTH = 6;
/** Two workflows with this share of their steps in common are one. */
const SAME_STEPS = 0.7;
/** The largest share of a routine's sessions that a variant of it has. */
const VARIANT = 0.6;
/** A step that adds this much news has a file, a place or a name of the project's own. */
const OWN_STEP = 0.25;
/** With a smaller share of them, another way to do it is an exception. */
const RARER = 1 / 3;

/** The step around which it was found is mostly taken as a part of the other. */
function isWithin({ runs }: Workflow, other: Workflow): boolean {
  const theirs = new Set(other.runs.flatMap(({ taken }) => [...taken.values()]));
  return share(runs, ({ anchor }) => theirs.has(anchor)) >= SAME_STEPS;
}

function isSamePurpose(one: Workflow, another: Workflow): boolean {
  const [a, b] = [one.pattern, another.pattern];
  const [own, other] = [a, b].map(({ steps }) => new Set(steps.flatMap(({ key }) => (COMMITS.test(key) ? [] : key))));
  const shared = overlap(own ?? new Set(), other ?? new Set());
  const isSameTrigger = plainText(a.trigger) === plainText(b.trigger);
  const isSameRequest = isSameTrigger && (/"/.test(plainText(a.trigger)) || shared >= SAME_STEPS / 2);
  // The checks that follow every change are not the deployment that begins with them.
  const isSameWork =
    one.isHabit === another.isHabit && (shared >= SAME_STEPS || (shared >= SAME_STEPS / 2 && isWithin(one, another)));
  const [said, saidToo] = [one.said, another.said];
  const isSameWord = said.length > 1 && saidToo.length > 1 && (isSubset(said, saidToo) || isSubset(saidToo, said));
  const isPartOfOther =
    one.goal !== undefined && one.goal === another.goal && isSubset([...(other ?? [])], [...(own ?? [])]);
  return (
    isPartOfOther ||
    (a.title === b.title && (isSameTrigger || shared > 0) && (a.merits.purpose !== 0 || shared >= SAME_STEPS / 2)) ||
    isSameRequest ||
    isSameWork ||
    isSameWord
  );
}

const newsOf = ({ pattern }: Workflow): number => pattern.merits.specificity;

/**
 * A routine with one more step in a part of its runs is still that routine, unless the step has a goal of its own, or
 * is what an agent would not have guessed.
 */
function isVariantOf(fuller: Workflow, plain: Workflow): boolean {
  const own = new Set(plain.pattern.steps.flatMap(({ key, partial }) => (partial ? [] : key)));
  const [extra, ...more] = fuller.pattern.steps.filter(({ key }) => !own.has(key));
  const intent = intentIn(fuller, extra?.key);
  return (
    intent !== undefined &&
    more.length === 0 &&
    !intent.goal &&
    (newsOf(plain) >= GUESSABLE || newsOf(fuller) - newsOf(plain) < OWN_STEP) &&
    fuller.pattern.steps.length === own.size + 1 &&
    countSessions(fuller.runs) <= VARIANT * countSessions([...plain.runs, ...fuller.runs])
  );
}

function worthOf({ pattern, runs, isJunk }: Workflow): number {
  const steps = sumBy(pattern.steps, ({ key, partial }) =>
    COMMITS.test(key) ? 0 : partial ? partial.taken / partial.of : 1,
  );
  const fullness = steps + 2 * Math.log2(countSessions(runs)) - pattern.doubts.length;
  return isJunk ? 0 : confidenceOf(pattern).value + STEP_WORTH * fullness;
}

type Describe = (candidate: Candidate) => Workflow[];

function intentIn({ runs }: Candidate, key: string | undefined): Intent | undefined {
  const action = runs.find(({ taken }) => taken.has(key ?? ""))?.taken.get(key ?? "");
  return action && intentOf(action);
}

/** With the steps that only the other has, unless it is much the worse for them. A habit gains only further checks. */
function completed(kept: Workflow, other: Workflow, describe: Describe): Workflow {
  const isOwn = (key: string): boolean => kept.core.includes(key) || kept.optional.includes(key);
  const more = withSteps(other, (key) => isOwn(key) || !kept.isHabit || intentIn(other, key)?.check === true);
  const [joined] = more.core.every(isOwn) ? [] : describe(joinCandidates(kept, more));
  return joined && worthOf(joined) > worthOf(kept) - STEP_WORTH ? joined : kept;
}

export function oneForEachPurpose(all: Workflow[], describe: Describe): Workflow[] {
  const ranked = all
    .filter((workflow) => !all.some((other) => !other.isJunk && isVariantOf(workflow, other)))
    .map((workflow) => ({ workflow, worth: worthOf(workflow) }))
    .sort((a, b) => b.worth - a.worth);
  const kept: Workflow[] = [];
  for (const { workflow } of ranked) {
    const same = kept.find((other) => isSamePurpose(workflow, other));
    if (same) kept[kept.indexOf(same)] = completed(same, workflow, describe);
    else kept.push(workflow);
  }
  // The rarer way to do a thing is the one to tell, if the commoner has nothing but what any agent would do.
  const withNews = ranked.flatMap(({ workflow }) =>
    !workflow.isJunk && newsOf(workflow) >= GUESSABLE ? workflow : [],
  );
  const isOnlyLike = (rarer: Workflow, own: Workflow): boolean =>
    countSessions(rarer.runs) >= RARER * countSessions(own.runs) &&
    kept.every((other) => isSamePurpose(rarer, other) === (other === own));
  return kept.map((own) => (newsOf(own) === 0 && withNews.find((rarer) => isOnlyLike(rarer, own))) || own);
}
