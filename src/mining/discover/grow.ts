// The steps that keep one step, its anchor, company. Every step is tried as an anchor, so a rare release is found from
// its own `publish`, however many other runs share its commit and push.
import { memoize } from "es-toolkit/function";
import { bestBy, countSessions, groupBy, sum, unique } from "../../../vault-schema/tally.ts";
import { type Action, isEdit } from "../timeline.ts";
import { type Candidate, LIFT, MIN_RECURRENCE, MOST_STEPS, REACH, type Run, SUPPORT, startRuns } from "./candidate.ts";
import { around, type Counts, type Place, type StepCount } from "./counts.ts";

/**
 * A step without the lift belongs to the runs if this share of all its occasions lies in them. A file needs that in
 * any case.
 */
const DEVOTION = 0.5;
/** A step that is seldom taken without the anchor may lie this far from it. */
const FAR = { reach: 5 * REACH, devotion: 0.7 };
/** Each round lets the search go on from the steps that the last one added. */
const ROUNDS = 3;
/** A step with more than this share of the anchor's occasions was only skipped now and then, and those runs count. */
const RARER = 0.8;

interface Companion {
  key: string;
  places: Map<Run, Action>;
  support: number;
  lift: number;
  devotion: number;
  isFile: boolean;
}

/** Every session weighs the same, however often it repeats a step. */
function weigher(runs: Run[]): (some: Iterable<Run>) => number {
  const sessions = groupBy(runs, ({ session }) => session);
  return (some) => sum([...some].map(({ session }) => 1 / (sessions.get(session)?.length ?? 1))) / sessions.size;
}

function companionsOf(counts: Counts, runs: Run[], neighbours: (run: Run) => Action[]): Companion[] {
  const places = new Map<string, Map<Run, Action>>();
  for (const run of runs) {
    for (const action of neighbours(run)) {
      if (run.taken.has(action.key)) continue;
      const own = places.get(action.key);
      if (!own) places.set(action.key, new Map([[run, action]]));
      else if (!own.has(run)) own.set(run, action);
    }
  }
  const [weightOf, fewest] = [weigher(runs), SUPPORT.optional * countSessions(runs)];
  return [...places]
    .filter(
      ([, own]) => own.size >= Math.max(MIN_RECURRENCE, fewest) && countSessions([...own.keys()]) >= MIN_RECURRENCE,
    )
    .map(([key, own]): Companion => {
      const { occasions = [], baseRate = 1 } = counts.steps.get(key) ?? {};
      const support = weightOf(own.keys());
      const isFile = occasions.slice(0, 1).some(isEdit);
      return {
        key,
        places: own,
        support,
        isFile,
        lift: support / baseRate,
        devotion: new Set(own.values()).size / occasions.length,
      };
    })
    .sort((a, b) => b.support - a.support);
}

/** A step that is taken in the same call as the run's others, or between them, is no neighbour by chance. */
function isInside({ places }: Companion): boolean {
  const inside = [...places].filter(([{ taken }, { index, call }]) => {
    const others = [...taken.values()];
    return (
      others.some((other) => other.call === call) ||
      (others.some((other) => other.index < index) && others.some((other) => other.index > index))
    );
  });
  return inside.length >= SUPPORT.core * places.size;
}

/** After a new prompt another task may have begun, so there a step must be seldom anywhere else. */
function belongs(companion: Companion): boolean {
  const { places, lift, devotion, isFile } = companion;
  if (devotion >= DEVOTION) return true;
  // Whatever file is changed, the everyday commands follow.
  if ([...places.keys()].every(({ anchor }) => isEdit(anchor))) return false;
  const inSameTask = [...places].filter(([{ anchor }, action]) => action.opening === anchor.opening);
  return !isFile && inSameTask.length >= SUPPORT.core * places.size && (lift >= LIFT || isInside(companion));
}

function nearOrFar(counts: Counts, runs: Run[]): Companion[] {
  const anchor = runs[0]?.anchor;
  if (!anchor) return [];
  const [until, isAfterEdit] = [anchor.key, isEdit(anchor)];
  // Most steps are too common to have the devotion that they would need, or too rare for the support, and are passed over.
  const fewest = SUPPORT.optional * countSessions(runs);
  const mayHave = ({ occasions }: Place, devotion: number): boolean => devotion * occasions <= runs.length;
  // One occasion lies next to two runs at most.
  const isWanted = (place: Place): boolean =>
    2 * place.occasions >= fewest && (mayHave(place, DEVOTION) || !(isAfterEdit || place.isFile));
  const isWantedFar = (place: Place): boolean => mayHave(place, FAR.devotion) && place.occasions >= fewest;
  const near = companionsOf(counts, runs, ({ taken }) =>
    [...taken.values()].flatMap((action) => around(counts, action, { reach: REACH, until, isWanted })),
  );
  const far = companionsOf(counts, runs, (run) =>
    around(counts, run.anchor, { reach: FAR.reach, until, isWanted: isWantedFar }),
  ).filter(({ devotion }) => devotion >= FAR.devotion);
  const farSupport = new Map(far.map(({ key, support }) => [key, support]));
  const kept = near.filter(({ key, support }) => support >= (farSupport.get(key) ?? 0));
  const keys = new Set(kept.map(({ key }) => key));
  return [...kept, ...far.filter(({ key }) => !keys.has(key))].filter(belongs);
}

function take(companions: Companion[]): string[] {
  for (const { key, places } of companions) for (const [run, action] of places) run.taken.set(key, action);
  return companions.map(({ key }) => key);
}

function grow(counts: Counts, key: string, occasions: Action[]): Candidate {
  const [core, all] = [[key], startRuns(occasions)];
  let companions = nearOrFar(counts, all);
  for (let round = 0; round < ROUNDS; round++) {
    const added = companions.filter(({ support }) => support >= SUPPORT.core).slice(0, MOST_STEPS.core - core.length);
    if (added.length === 0) break;
    core.push(...take(added));
    companions = nearOrFar(counts, all);
  }
  const runs = all.filter(({ taken }) => taken.size > Math.max(1, core.length / 2));
  const some = (runs.length === all.length ? companions : nearOrFar(counts, runs)).filter(
    ({ support }) => support >= SUPPORT.optional,
  );
  return { core, optional: take(some.slice(0, MOST_STEPS.optional)), runs };
}

/** Every pull request is pushed, and not every push opens one. The rarer step says better what the runs are. */
function aroundRarest(counts: Counts, candidate: Candidate, grown: (key: string) => Candidate): Candidate {
  const occasionsOf = (key: string): Action[] => counts.steps.get(key)?.occasions ?? [];
  const commands = candidate.core.filter((key) => !occasionsOf(key).slice(0, 1).some(isEdit));
  const rarest = bestBy(commands, (key) => -occasionsOf(key).length);
  if (rarest === undefined || occasionsOf(rarest).length > RARER * occasionsOf(candidate.core[0] ?? "").length)
    return candidate;
  const other = grown(rarest);
  const isSame = candidate.core.every((key) => other.core.includes(key));
  return isSame && countSessions(other.runs) >= SUPPORT.core * countSessions(candidate.runs) ? other : candidate;
}

/** A step with many uses has no steady companion. Then its likeliest one marks the occasions that may be a routine. */
function candidateAround(counts: Counts, key: string, grown: (key: string) => Candidate): Candidate {
  const occasions = counts.steps.get(key)?.occasions ?? [];
  const whole = grown(key);
  if (whole.core.length > 1) return aroundRarest(counts, whole, grown);
  const partners = nearOrFar(counts, startRuns(occasions)).filter(
    ({ support, isFile }) => support >= SUPPORT.optional && !isFile,
  );
  const partner = bestBy(partners, ({ support }) => support);
  return partner
    ? grow(
        counts,
        key,
        [...partner.places.keys()].map(({ anchor }) => anchor),
      )
    : whole;
}

function isFileStep({ occasions: [first] }: StepCount): boolean {
  return first !== undefined && isEdit(first);
}

/**
 * The files that a command may be devoted to. The many others could only lead to more files, which are counted apart,
 * and are not tried as anchors.
 */
function filesNearCommands(counts: Counts): Set<string> {
  const commands = [...counts.steps.values()].filter((step) => !isFileStep(step));
  const files = commands.flatMap(({ occasions }) => {
    const least = Math.max(MIN_RECURRENCE, DEVOTION * occasions.length);
    const isWanted = (place: Place): boolean => place.isFile && place.occasions >= least;
    const near = occasions.flatMap((action) =>
      unique(around(counts, action, { reach: FAR.reach, until: "", isWanted }).map(({ key }) => key)),
    );
    return [...groupBy(near, String)].flatMap(([key, times]) => (times.length >= least ? key : []));
  });
  return new Set(files);
}

export function candidatesIn(counts: Counts): Candidate[] {
  const grown = memoize((key: string): Candidate => grow(counts, key, counts.steps.get(key)?.occasions ?? []));
  const files = filesNearCommands(counts);
  const anchors = [...counts.steps].filter(([key, step]) => files.has(key) || !isFileStep(step));
  return unique(anchors.map(([key]) => candidateAround(counts, key, grown)));
}
