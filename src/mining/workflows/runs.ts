// The runs around one step, its anchor. Every step of a project is tried as an anchor, so a rare release is found from
// its own `publish` however many other runs share its commit and push.
import { isChangeNote, isFileKey, isOutsideProject, isSource, pathOfKey } from "../steps/files.ts";
import { type Action, isEdit, passed } from "../steps/timeline.ts";
import { addTo, bestBy, countSessions, groupBy, sum } from "../tally.ts";
import { type Candidate, MIN_RECURRENCE, REACH, type Run } from "./candidate.ts";
import type { Occasion, StepFacts, Steps } from "./facts.ts";

interface Neighbourhood {
  anchor: Action;
  session: string;
  /** A session with thirty runs has no more say than a session with one. */
  weight: number;
  /** Nearest first. */
  before: Action[];
  after: Action[];
}

/** A routine's file, such as a changelog, is often edited well before its commands. */
const FILE_REACH = 10;
const HORIZON = { distance: 30, actions: 60 };
const CORE_SHARE = 0.6;
const GOAL_SHARE = 0.75;
const OPTIONAL_SHARE = 0.3;
const GROWTH_ROUNDS = 3;
const MAX_STEPS = 12;

function walk(from: Action, direction: 1 | -1): Action[] {
  const found: Action[] = [];
  for (let steps = 1; steps <= HORIZON.actions; steps++) {
    const action = from.line[from.index + steps * direction];
    if (!action || action.key === from.key || Math.abs(action.at - from.at) > HORIZON.distance) break;
    if (action.step.outcome !== "refused") found.push(action);
  }
  return found;
}

function neighbourhoodsOf(occasions: Occasion[]): Neighbourhood[] {
  const bySession = groupBy(occasions, ({ chosen }) => chosen.session);
  return occasions.map(({ first, last, chosen }) => ({
    anchor: chosen,
    session: chosen.session,
    weight: 1 / (bySession.get(chosen.session)?.length ?? 1),
    before: walk(first, -1),
    after: walk(last, 1),
  }));
}

function reachOf(action: Action, anchor: Action): number {
  if (!isEdit(action) || action.index > anchor.index) return REACH;
  return isChangeNote(action.key) ? HORIZON.distance : FILE_REACH;
}

/** The nearest occurrence of each key on one side. Each member that is met carries the reach further. */
function withinReach(side: Action[], members: Set<string>, start: Action): Map<string, Action> {
  const found = new Map<string, Action>();
  let frontier = start.line[(side[0]?.index ?? 0) + ((side[0]?.index ?? 0) < start.index ? 1 : -1)] ?? start;
  for (const action of side) {
    const distance = Math.abs(action.at - frontier.at);
    if (distance > reachOf(action, start)) continue;
    const earlier = found.get(action.key);
    if (!earlier || (!passed(earlier) && passed(action))) found.set(action.key, action);
    if (members.has(action.key) && !earlier && !isEdit(action)) frontier = action;
  }
  return found;
}

interface Companion {
  share: number;
  /** Where it stands, by neighbourhood. */
  places: Map<Neighbourhood, Action>;
}

function companionsOf(neighbourhoods: Neighbourhood[], members: Set<string>): Map<string, Companion> {
  const before = new Map<string, [Neighbourhood, Action][]>();
  const after = new Map<string, [Neighbourhood, Action][]>();
  for (const around of neighbourhoods) {
    for (const [key, action] of withinReach(around.before, members, around.anchor))
      addTo(before, key, [around, action]);
    for (const [key, action] of withinReach(around.after, members, around.anchor)) addTo(after, key, [around, action]);
  }
  const total = sum(neighbourhoods.map(({ weight }) => weight));
  const companions = new Map<string, Companion>();
  for (const key of new Set([...before.keys(), ...after.keys()])) {
    const [early, late] = [before.get(key) ?? [], after.get(key) ?? []];
    if (early.length + late.length < MIN_RECURRENCE) continue;
    // Where a step stands on both sides, it belongs to this run on the side that it usually takes, or in the anchor's own call.
    const sides = early.length >= late.length ? [...late, ...early] : [...early, ...late];
    const places = new Map([...sides, ...sides.filter(([{ anchor }, action]) => action.call === anchor.call)]);
    companions.set(key, { places, share: sum([...places.keys()].map(({ weight }) => weight)) / total });
  }
  return companions;
}

type Standing = "core" | "optional" | undefined;

function standingOf(key: string, { share, places }: Companion, facts: StepFacts, anchor: StepFacts): Standing {
  if (places.size < MIN_RECURRENCE || share < OPTIONAL_SHARE) return undefined;
  // The share of the step's own occasions that fall into these runs. A step that turns up everywhere has little.
  const affinity = places.size / facts.occasions.length;
  // A step that usually answered another prompt belongs here only if it is seldom anywhere else, or no mere chance.
  const isAcrossPrompts =
    [...places].filter(([{ anchor: own }, action]) => action.opening !== own.opening).length > places.size / 2;
  if (isAcrossPrompts && affinity < 0.5 && share < Math.max(CORE_SHARE, 3 * facts.rate)) return undefined;
  if (isFileKey(key)) {
    const path = pathOfKey(key);
    // The file being worked on is edited before every check; the input of a generator is edited before little else.
    const feedsAnchor = share >= GOAL_SHARE && anchor.intent.specificity >= 0.5;
    const isWork = isSource(path) && !path.includes("<name>") && !feedsAnchor;
    if (isOutsideProject(path) || isWork || affinity < 0.45 || countSessions([...places.keys()]) < MIN_RECURRENCE)
      return undefined;
  }
  // A second goal makes a second workflow, but a tag is only ever part of a release.
  const isLesser = anchor.intent.goal !== undefined && key === "git tag";
  if (facts.intent.goal && !isLesser) return share >= GOAL_SHARE ? "core" : undefined;
  if (share >= CORE_SHARE) return "core";
  return affinity >= 0.2 && countSessions([...places.keys()]) >= MIN_RECURRENCE ? "optional" : undefined;
}

function grow(
  neighbourhoods: Neighbourhood[],
  key: string,
  steps: Steps,
): Candidate & { companions: Map<string, Companion> } {
  const anchor = steps.get(key);
  let companions = new Map<string, Companion>();
  let core: string[] = [];
  let optional: string[] = [];
  for (let round = 0; round < GROWTH_ROUNDS && anchor; round++) {
    const known = core.length;
    companions = companionsOf(neighbourhoods, new Set(core));
    const ranked = [...companions].sort(([, a], [, b]) => b.share - a.share);
    const withStanding = (standing: Standing): string[] =>
      ranked.flatMap(([other, companion]) => {
        const facts = steps.get(other);
        return facts && standingOf(other, companion, facts, anchor) === standing ? [other] : [];
      });
    core = withStanding("core").slice(0, MAX_STEPS - 1);
    optional = withStanding("optional").slice(0, MAX_STEPS - 1 - core.length);
    if (core.length === known) break;
  }
  const runs = neighbourhoods.flatMap((around): Run[] => {
    const taken = new Map([[key, around.anchor]]);
    for (const other of [...core, ...optional]) {
      const action = companions.get(other)?.places.get(around);
      if (action) taken.set(other, action);
    }
    const present = core.filter((other) => taken.has(other)).length;
    return present >= core.length / 2 ? [{ anchor: around.anchor, session: around.session, taken }] : [];
  });
  return { core: [key, ...core], optional, runs, companions };
}

/** The workflows that a step may be the heart of. */
export function candidatesAround(key: string, steps: Steps): Candidate[] {
  const occasions = steps.get(key)?.occasions.filter(({ chosen }) => chosen.step.outcome !== "refused") ?? [];
  const whole = grow(neighbourhoodsOf(occasions), key, steps);
  const loneRun = ({ chosen }: Occasion): Run => ({
    anchor: chosen,
    session: chosen.session,
    taken: new Map([[key, chosen]]),
  });
  const mayStandAlone = (steps.get(key)?.intent.specificity ?? 0) >= 0.3;
  const alone = mayStandAlone ? [{ core: [key], optional: [], runs: occasions.map(loneRun) }] : [];
  if (whole.core.some((other) => other !== key && !isFileKey(other))) return [whole, ...alone];

  // A step with many uses has no steady companion. Its most frequent one marks the occasions that may be a routine.
  const commands = [...whole.companions].filter(([other]) => !isFileKey(other));
  const partner = bestBy(commands, ([, { places }]) => countSessions([...places.keys()]))?.[1];
  const shared = new Set([...(partner?.places.keys() ?? [])].map(({ anchor }) => anchor));
  if (!partner || partner.share < OPTIONAL_SHARE || countSessions([...shared]) < MIN_RECURRENCE) return [whole];
  return [grow(neighbourhoodsOf(occasions.filter(({ chosen }) => shared.has(chosen))), key, steps), whole];
}
