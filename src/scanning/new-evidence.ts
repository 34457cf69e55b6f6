// Whether a turn can change what the next session is given. Mining and the lifecycle count sessions, so a step that its
// session has taken before, with the same outcome, changes no more than the numbers under Evidence, and one that no
// other session has taken cannot recur yet.
import type { LedgerEntry, LedgerStep, Turn } from "../../vault-schema/episode.ts";
import { compareText, groupBy, unique } from "../../vault-schema/tally.ts";
import { loadsIn } from "../lifecycle/use/loads.ts";
import { isProse, isSource } from "../steps/files.ts";
import { stepOf } from "../steps/step.ts";
import { clausesOf } from "../text/clauses.ts";

function stepsIn(entries: LedgerEntry[]): LedgerStep[] {
  return entries.flatMap(({ turns }) => turns.flatMap((turn) => turn.steps));
}

/** Nothing for a step that only looks around, or edits source or prose. */
function keyOf(step: LedgerStep): string | undefined {
  const isOrdinaryEdit = (step.kind === "edit" || step.kind === "write") && (isSource(step.text) || isProse(step.text));
  return isOrdinaryEdit ? undefined : stepOf(step).key;
}

/** By session, the keys of the steps that it took. */
export function keysBySession(entries: LedgerEntry[]): [session: string, keys: string[]][] {
  return [...groupBy(entries, ({ session }) => session)].map(([session, own]) => [
    session,
    unique(stepsIn(own).flatMap((step) => keyOf(step) ?? [])),
  ]);
}

/** Each refusal, and each failure and the pass that ends it, between which a cure may lie. */
function signsOfSetbacks(entries: LedgerEntry[]): string[] {
  const failing = new Set<string>();
  return stepsIn(entries).flatMap((step, index) => {
    const [key, { outcome }] = [keyOf(step), step];
    if (outcome === "refused") return `refusal ${index}`;
    if (key === undefined) return [];
    if (outcome === "failed") failing.add(key);
    return outcome === "failed" || (outcome === "ok" && failing.delete(key)) ? `setback ${index} ${outcome}` : [];
  });
}

/** The turn after a skill's load tells whether the skill worked. */
function signsOfLoads(entries: LedgerEntry[]): string[] {
  const turns = entries.flatMap((entry) => entry.turns);
  const places = entries.flatMap(loadsIn).map(({ turn }) => turns.indexOf(turn));
  return places.flatMap((place) => turns.slice(place, place + 2).map((_, after) => `load ${place} ${after}`));
}

function signsIn(unordered: LedgerEntry[]): string[] {
  const entries = unordered.toSorted((a, b) => compareText(a.started, b.started));
  const agents = [...groupBy(entries, ({ subagent = "" }) => subagent).values()];
  return [
    ...entries.map(({ project, started }) => `work ${project} ${started.slice(0, 10)}`),
    ...entries.flatMap(({ highlights }) => highlights.flatMap(({ kind, text }) => (kind === "insight" ? [] : text))),
    ...agents.flatMap((own) =>
      [...signsOfSetbacks(own), ...signsOfLoads(own)].map((sign) => `${own[0]?.subagent} ${sign}`),
    ),
  ];
}

function statesWish({ prompt, request }: Turn): boolean {
  if (request !== undefined) return true;
  return clausesOf(prompt).some(({ choice, isOrder, insists, prefers }) => choice || (isOrder && (insists || prefers)));
}

/** The key of each step, under a name that tells its agent and its outcome too. */
function takenIn(entries: LedgerEntry[]): Map<string, string> {
  const taken = new Map<string, string>();
  for (const entry of entries) {
    for (const step of stepsIn([entry])) {
      const key = keyOf(step);
      if (key !== undefined) taken.set(`${entry.subagent} ${step.outcome} ${key}`, key);
    }
  }
  return taken;
}

/**
 * `before` and `after` are the entries of the same months, on either side of a scan. `readKeys` gives `keysBySession`
 * of a whole project.
 */
export async function hasNewEvidence(
  before: LedgerEntry[],
  after: LedgerEntry[],
  readKeys: (project: string) => Promise<[session: string, keys: string[]][]>,
): Promise<boolean> {
  const earlier = new Map(before.map((entry) => [entry.path, entry]));
  const fresh = after.filter(({ path, events }) => earlier.get(path)?.events !== events);
  for (const [session, own] of groupBy(fresh, ({ session }) => session)) {
    const [old = [], all = []] = [before, after].map((entries) => entries.filter((entry) => entry.session === session));
    const known = new Set([...signsIn(old), ...takenIn(old).keys()]);
    const typed = own.flatMap(({ path, turns, subagent }) =>
      subagent ? [] : turns.slice(earlier.get(path)?.turns.length),
    );
    if (signsIn(all).some((sign) => !known.has(sign)) || typed.some(statesWish)) return true;
    const newKeys = new Set([...takenIn(own)].flatMap(([name, key]) => (known.has(name) ? [] : key)));
    for (const project of newKeys.size > 0 ? unique(own.map(({ project }) => project)) : []) {
      const others = (await readKeys(project)).filter(([other]) => other !== session);
      if (others.some(([, keys]) => keys.some((key) => newKeys.has(key)))) return true;
    }
  }
  return false;
}
