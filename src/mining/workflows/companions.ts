// The steps that lie near each occasion of one step, its anchor.
import { addTo, groupBy, sum } from "../../../vault-schema/tally.ts";
import { isChangeNote } from "../../steps/files.ts";
import { type Action, isEdit, passed } from "../timeline.ts";
import { MIN_RECURRENCE, REACH } from "./candidate.ts";
import type { Occasion, StepFacts, Steps } from "./facts.ts";

interface Side {
  /** The anchor's attempt that is nearest to this side. */
  edge: Action;
  /** Nearest first. */
  actions: Action[];
  /** How far each may lie from the run. */
  reaches: number[];
}

export interface Neighbourhood {
  anchor: Action;
  session: string;
  /** A session with thirty runs has no more say than a session with one. */
  weight: number;
  before: Side;
  after: Side;
}

export interface Companion {
  /** Of the anchor's occasions. */
  share: number;
  places: Map<Neighbourhood, Action>;
}

type Place = [Neighbourhood, Action];

/** A routine's file, such as a changelog, is often edited well before its commands. */
const FILE_REACH = 10;
const RARE = 8;
const RARE_REACH = 12;
const HORIZON = { distance: 30, actions: 60 };

function reachOf(action: Action, facts: StepFacts, anchor: StepFacts, direction: 1 | -1): number {
  if (isEdit(action)) {
    if (direction === 1) return REACH;
    return isChangeNote(action.key) ? HORIZON.distance : FILE_REACH;
  }
  // Two rare and telling steps do not keep turning up near each other by chance, even with other work between them.
  const areRare = [facts, anchor].every(
    ({ occasions, intent }) => occasions.length <= RARE && intent.specificity >= 0.25,
  );
  return areRare && !(facts.intent.goal && anchor.intent.goal) ? RARE_REACH : REACH;
}

function sideOf(edge: Action, direction: 1 | -1, steps: Steps): Side {
  const anchor = steps.get(edge.key);
  const side: Side = { edge, actions: [], reaches: [] };
  for (let count = 1; anchor && count <= HORIZON.actions; count++) {
    const action = edge.line[edge.index + count * direction];
    if (!action || action.key === edge.key || Math.abs(action.at - edge.at) > HORIZON.distance) break;
    const facts = steps.get(action.key);
    if (!facts || action.step.outcome === "refused") continue;
    side.actions.push(action);
    side.reaches.push(reachOf(action, facts, anchor, direction));
  }
  return side;
}

export function neighbourhoodsOf(occasions: Occasion[], steps: Steps): Neighbourhood[] {
  const bySession = groupBy(occasions, ({ chosen }) => chosen.session);
  return occasions.map(({ first, last, chosen }) => ({
    anchor: chosen,
    session: chosen.session,
    weight: 1 / (bySession.get(chosen.session)?.length ?? 1),
    before: sideOf(first, -1, steps),
    after: sideOf(last, 1, steps),
  }));
}

/** Files the nearest occurrence of each key on one side. Each member that is met carries the reach further. */
function collect(
  around: Neighbourhood,
  { edge, actions, reaches }: Side,
  members: Set<string>,
  found: Map<string, Place[]>,
): void {
  let frontier = edge.at;
  for (const [index, action] of actions.entries()) {
    if (Math.abs(action.at - frontier) > (reaches[index] ?? 0)) continue;
    const latest = found.get(action.key)?.at(-1);
    if (latest?.[0] === around) {
      if (!passed(latest[1]) && passed(action)) latest[1] = action;
      continue;
    }
    addTo(found, action.key, [around, action]);
    if (members.has(action.key) && !isEdit(action)) frontier = action.at;
  }
}

/** A step that stands on both sides belongs to this run in the anchor's own call, or else on its usual side. */
function placesOf(early: Place[], late: Place[]): Map<Neighbourhood, Action> {
  const [usual, other] = early.length >= late.length ? [early, late] : [late, early];
  const places = new Map(usual);
  for (const [around, action] of other) {
    const rival = places.get(around);
    if (!rival || (action.call === around.anchor.call && rival.call !== action.call)) places.set(around, action);
  }
  return places;
}

/** By key. `members` are the steps already known to belong with the anchor. */
export function companionsOf(neighbourhoods: Neighbourhood[], members: Set<string>): Map<string, Companion> {
  const [before, after] = [new Map<string, Place[]>(), new Map<string, Place[]>()];
  for (const around of neighbourhoods) {
    collect(around, around.before, members, before);
    collect(around, around.after, members, after);
  }
  const total = sum(neighbourhoods.map(({ weight }) => weight));
  const companions = new Map<string, Companion>();
  for (const key of new Set([...before.keys(), ...after.keys()])) {
    const [early, late] = [before.get(key) ?? [], after.get(key) ?? []];
    if (early.length + late.length < MIN_RECURRENCE) continue;
    const places = placesOf(early, late);
    let weight = 0;
    for (const around of places.keys()) weight += around.weight;
    companions.set(key, { places, share: weight / total });
  }
  return companions;
}
