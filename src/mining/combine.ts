// Joins the patterns that several projects share, and keeps the best of each project.
import { bestBy, compareText, groupBy, sum, unique } from "../../vault-schema/tally.ts";
import { plainText } from "../text/series.ts";
import { confidenceOf, READY, WORTH_WRITING } from "./draft/confidence.ts";
import type { Merits, Pattern } from "./pattern.ts";

/** Nobody reads further down a list of drafts, and a handbook has no room for more lines. */
const MOST_PER_PROJECT = { drafts: 12, lines: 20 };

/** Patterns are one if a person would type the same commands for them. */
function sameness({ category, origin, id, signature, steps, line }: Pattern): string {
  const telling = steps.filter(({ partial, specificity }) => !partial || specificity >= 0.5);
  // Each project has a handbook of its own.
  return origin === "requested" || line
    ? id
    : [category, ...signature, ...telling.map(({ text, folder }) => `${folder} ${text}`)].join("\n");
}

function firstSeen({ sightings }: Pattern): string {
  return sightings.map(({ started }) => started).sort()[0] ?? "";
}

function join(group: Pattern[]): Pattern[] {
  const same = group.toSorted((a, b) => compareText(firstSeen(a), firstSeen(b)) || compareText(a.id, b.id));
  const lead = bestBy(same, ({ sightings }) => sightings.length);
  if (!lead || same.length === 1) return same;
  const total = sum(same.map(({ sightings }) => sightings.length));
  const weighted = (part: Exclude<keyof Merits, "purpose">): number =>
    sum(same.map(({ merits, sightings }) => merits[part] * sightings.length)) / total;
  const numbersAlike = (other: Pattern): boolean =>
    String(other.steps.map(({ key }) => key)) === String(lead.steps.map(({ key }) => key));
  const pitfalls = groupBy(
    same.flatMap((each) => each.pitfalls),
    (pitfall) => plainText(pitfall.slice(0, 1)),
  );
  return [
    {
      ...lead,
      // The project that had it first gives the id, so a draft stays itself when a second project takes it up.
      id: same[0]?.id ?? lead.id,
      projects: unique(same.flatMap(({ projects }) => projects)).sort(),
      sightings: same.flatMap((each) =>
        numbersAlike(each)
          ? each.sightings
          : each.sightings.map((sighting) => ({ ...sighting, steps: [], places: [] })),
      ),
      pitfalls: [...pitfalls.values()].flatMap((alike) => alike.slice(0, 1)),
      merits: {
        ...lead.merits,
        consistency: weighted("consistency"),
        success: weighted("success"),
        recency: weighted("recency"),
        specificity: weighted("specificity"),
      },
    },
  ];
}

/** The patterns to write, best first. A request is always among them. */
export function combinePatterns(patterns: Pattern[]): Pattern[] {
  const joinedIds = new Map<string, string>();
  const joined = [...groupBy(patterns, sameness).values()].flatMap((group) => {
    const one = join(group);
    for (const { id } of group) joinedIds.set(id, one[0]?.id ?? id);
    return one;
  });
  const ranked = joined
    .map((pattern) => ({ pattern, confidence: confidenceOf(pattern).value }))
    .sort(
      (a, b) =>
        b.confidence - a.confidence ||
        b.pattern.sightings.length - a.pattern.sightings.length ||
        compareText(a.pattern.id, b.pattern.id),
    );

  const drafts = new Map<string, number>();
  const kept = ranked.flatMap(({ pattern, confidence }): Pattern[] => {
    if (pattern.origin === "requested") return [pattern];
    const kind = pattern.line ? "lines" : "drafts";
    const count = (project: string): number => drafts.get(`${kind} ${project}`) ?? 0;
    const projects = pattern.projects.filter((project) => count(project) < MOST_PER_PROJECT[kind]);
    // A command or a trap that is not proven yet is not worth a person's time, and a later scan writes it once it is.
    const least = pattern.line && pattern.line.section !== "rules" ? READY : WORTH_WRITING;
    if (confidence < least || projects.length === 0) return [];
    for (const project of projects) drafts.set(`${kind} ${project}`, count(project) + 1);
    return [{ ...pattern, projects }];
  });
  const ids = new Set(kept.map(({ id }) => id));
  return kept.map((pattern) => ({
    ...pattern,
    related: unique(pattern.related.map((id) => joinedIds.get(id) ?? id)).filter((id) => ids.has(id)),
  }));
}
