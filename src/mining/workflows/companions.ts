// The steps that lie near each occasion of one step, its anchor.
import { isChangeNote } from "../steps/files.ts";
import { type Action, isEdit, passed } from "../steps/timeline.ts";
import { addTo, groupBy, sum } from "../tally.ts";
import { MIN_RECURRENCE, REACH } from "./candidate.ts";
import type { Occasion, Steps } from "./facts.ts";

interface Side {
  /** The anchor's attempt that is nearest to this side. */
  edge: Action;
  /** Nearest first. */
  actions: Action[];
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
const HORIZON = { distance: 30, actions: 60 };

function sideOf(edge: Action, direction: 1 | -1, steps: Steps): Side {
  const actions: Action[] = [];
  for (let count = 1; count <= HORIZON.actions; count++) {
    const action = edge.line[edge.index + count * direction];
    if (!action || action.key === edge.key || Math.abs(action.at - edge.at) > HORIZON.distance) break;
    if (action.step.outcome !== "refused" && steps.has(action.key)) actions.push(action);
  }
  return { edge, actions };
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

function reachOf(action: Action, edge: Action): number {
  if (action.index > edge.index || !isEdit(action)) return REACH;
  return isChangeNote(action.key) ? HORIZON.distance : FILE_REACH;
}

/** Files the nearest occurrence of each key on one side. Each member that is met carries the reach further. */
function collect(
  around: Neighbourhood,
  { edge, actions }: Side,
  members: Set<string>,
  found: Map<string, Place[]>,
): void {
  let frontier = edge.at;
  for (const action of actions) {
    if (Math.abs(action.at - frontier) > reachOf(action, edge)) continue;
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
