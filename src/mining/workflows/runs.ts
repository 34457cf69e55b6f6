// The runs around one step, its anchor. Every step of a project is tried as an anchor, so a rare release is found from
// its own `publish` however many other runs share its commit and push.
import { bestBy, countSessions } from "../../../vault-schema/tally.ts";
import { isFileKey, isOutsideProject, isSource, pathOfKey } from "../../steps/files.ts";
import { type Candidate, MIN_RECURRENCE, type Run } from "./candidate.ts";
import { type Companion, companionsOf, type Neighbourhood, neighbourhoodsOf } from "./companions.ts";
import type { Occasion, StepFacts, Steps } from "./facts.ts";

const CORE_SHARE = 0.6;
const GOAL_SHARE = 0.75;
const OPTIONAL_SHARE = 0.3;
const GROWTH_ROUNDS = 3;
const MAX_COMPANIONS = 11;

type Standing = "core" | "optional" | undefined;

function sessionsOf({ places }: Companion): number {
  return countSessions([...places.keys()]);
}

/** The file being worked on is edited before every check; the input of a generator is edited before little else. */
function isRoutineFile(path: string, companion: Companion, anchor: StepFacts): boolean {
  const feedsAnchor = companion.share >= GOAL_SHARE && anchor.intent.specificity >= 0.5;
  const isWork = isSource(path) && !path.includes("<name>") && !feedsAnchor;
  return !isWork && !isOutsideProject(path) && sessionsOf(companion) >= MIN_RECURRENCE;
}

function standingOf(key: string, companion: Companion, facts: StepFacts, anchor: StepFacts): Standing {
  const { share, places } = companion;
  // The share of the step's own occasions that fall into these runs. A step that turns up everywhere has little.
  const affinity = places.size / facts.occasions.length;
  if (isFileKey(key) && (affinity < 0.45 || !isRoutineFile(pathOfKey(key), companion, anchor))) return undefined;

  // A step that usually answered another prompt belongs here only if it is seldom anywhere else, or no mere chance.
  if (affinity < 0.5 && share < Math.max(CORE_SHARE, 3 * facts.rate)) {
    const acrossPrompts = [...places].filter(([around, action]) => action.opening !== around.anchor.opening);
    if (acrossPrompts.length > places.size / 2) return undefined;
  }
  // A second goal makes a second workflow, but a tag is only ever part of a release.
  if (facts.intent.goal && !(anchor.intent.goal && key === "git tag")) return share >= GOAL_SHARE ? "core" : undefined;
  if (share >= CORE_SHARE) return "core";
  return affinity >= 0.2 && sessionsOf(companion) >= MIN_RECURRENCE ? "optional" : undefined;
}

interface Grown extends Candidate {
  /** The frequent ones, most frequent first. */
  companions: [string, Companion][];
}

function grow(neighbourhoods: Neighbourhood[], key: string, anchor: StepFacts, steps: Steps): Grown {
  let companions: [string, Companion][] = [];
  const withStanding = (wanted: Standing): [string, Companion][] =>
    companions.filter(([other, companion]) => {
      const facts = steps.get(other);
      return facts && standingOf(other, companion, facts, anchor) === wanted;
    });

  let core: [string, Companion][] = [];
  for (let round = 0, known = -1; round < GROWTH_ROUNDS && core.length !== known; round++) {
    known = core.length;
    companions = [...companionsOf(neighbourhoods, new Set(core.map(([other]) => other)))]
      .filter(([, { share, places }]) => share >= OPTIONAL_SHARE && places.size >= MIN_RECURRENCE)
      .sort(([, a], [, b]) => b.share - a.share);
    core = withStanding("core").slice(0, MAX_COMPANIONS);
  }
  const optional = withStanding("optional").slice(0, MAX_COMPANIONS - core.length);

  const members = [...core, ...optional];
  const runs = neighbourhoods
    .filter((around) => core.filter(([, { places }]) => places.has(around)).length >= core.length / 2)
    .map((around): Run => {
      const taken = new Map([[key, around.anchor]]);
      for (const [other, { places }] of members) {
        const action = places.get(around);
        if (action) taken.set(other, action);
      }
      return { anchor: around.anchor, session: around.session, taken };
    });
  const keys = core.map(([other]) => other);
  // A release may set the version twice, and is one run all the same.
  const goal = keys.find((other) => steps.get(other)?.intent.goal);
  const distinct = runs.filter(
    ({ taken }, index) => !goal || !taken.has(goal) || taken.get(goal) !== runs[index - 1]?.taken.get(goal),
  );
  return { core: [key, ...keys], optional: optional.map(([other]) => other), runs: distinct, companions };
}

function alone(key: string, occasions: Occasion[]): Candidate {
  const runs = occasions.map(({ chosen }) => ({
    anchor: chosen,
    session: chosen.session,
    taken: new Map([[key, chosen]]),
  }));
  return { core: [key], optional: [], runs };
}

/** The workflows that a step may be the heart of. */
export function candidatesAround(key: string, anchor: StepFacts, steps: Steps): Candidate[] {
  const occasions = anchor.occasions.filter(({ chosen }) => chosen.step.outcome !== "refused");
  const whole = grow(neighbourhoodsOf(occasions, steps), key, anchor, steps);
  if (whole.core.some((other) => other !== key && !isFileKey(other))) {
    return anchor.intent.specificity >= 0.3 ? [whole, alone(key, occasions)] : [whole];
  }

  // A step with many uses has no steady companion. Its most frequent one marks the occasions that may be a routine.
  const commands = whole.companions.flatMap(([other, companion]) => (isFileKey(other) ? [] : [companion]));
  const partner = bestBy(commands, sessionsOf);
  if (!partner || sessionsOf(partner) < MIN_RECURRENCE) return [whole];
  const shared = new Set([...partner.places.keys()].map((around) => around.anchor));
  const withPartner = occasions.filter(({ chosen }) => shared.has(chosen));
  return [grow(neighbourhoodsOf(withPartner, steps), key, anchor, steps), whole];
}
