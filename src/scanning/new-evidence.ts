// Whether a turn can change what the next session is given. Mining and the lifecycle count sessions, so a step that its
// session has taken before, with the same outcome, changes no more than the numbers under Evidence.
import type { LedgerEntry, Turn } from "../../vault-schema/episode.ts";
import { compareText, groupBy } from "../../vault-schema/tally.ts";
import { loadsIn } from "../lifecycle/use/loads.ts";
import { isProse, isSource } from "../steps/files.ts";
import { stepOf } from "../steps/step.ts";
import { clausesOf } from "../text/clauses.ts";

/** Each step with its outcome, and each failure and the pass that ends it, between which a cure may lie. */
function signsOfSteps(entries: LedgerEntry[]): string[] {
  const failing = new Set<string>();
  const steps = entries.flatMap(({ turns }) => turns.flatMap((turn) => turn.steps));
  return steps.flatMap((step, index) => {
    const { kind, text, outcome } = step;
    const { key } = stepOf(step);
    const isOrdinaryEdit = (kind === "edit" || kind === "write") && (isSource(text) || isProse(text));
    if (outcome === "refused") return `refusal ${index}`;
    if (key === undefined || isOrdinaryEdit) return [];
    if (outcome === "failed") failing.add(key);
    const isSetback = outcome === "failed" || (outcome === "ok" && failing.delete(key));
    return [`${outcome} ${key}`, ...(isSetback ? [`setback ${index} ${outcome}`] : [])];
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
      [...signsOfSteps(own), ...signsOfLoads(own)].map((sign) => `${own[0]?.subagent} ${sign}`),
    ),
  ];
}

function statesWish({ prompt, request }: Turn): boolean {
  if (request !== undefined) return true;
  return clausesOf(prompt).some(({ choice, isOrder, insists, prefers }) => choice || (isOrder && (insists || prefers)));
}

/** `before` and `after` are the entries of the same months, on either side of a scan. */
export function hasNewEvidence(before: LedgerEntry[], after: LedgerEntry[]): boolean {
  const earlier = new Map(before.map((entry) => [entry.path, entry]));
  const fresh = after.filter(({ path, events }) => earlier.get(path)?.events !== events);
  return [...groupBy(fresh, ({ session }) => session)].some(([session, own]) => {
    const [old, all] = [before, after].map((entries) => entries.filter((entry) => entry.session === session));
    const known = new Set(signsIn(old ?? []));
    const typed = own.flatMap(({ path, turns, subagent }) =>
      subagent ? [] : turns.slice(earlier.get(path)?.turns.length),
    );
    return signsIn(all ?? []).some((sign) => !known.has(sign)) || typed.some(statesWish);
  });
}
