// Live skills that are near-duplicates.
import { byConfidence, minedScript, type Skill } from "../../vault-schema/contents.ts";
import { duplicateReason } from "../curator/duplicates.ts";
import { procedureOf } from "../procedure/index.ts";
import { keywordsOf, overlap } from "../text/keywords.ts";

/** Two manuals may show the same few commands and be about different things. */
const MIN_OVERLAP = 0.5;

export interface Twins {
  /** By name. */
  kept: string;
  absorbed: string;
  why: string;
}

function canAbsorb(kept: Skill, other: Skill): boolean {
  const covers =
    kept.projects.length === 0 ||
    (other.projects.length > 0 && other.projects.every((project) => kept.projects.includes(project)));
  // A mined script only repeats the steps. Other files would be lost to the text that names them.
  return covers && other.files.every((file) => file === minedScript(other));
}

function twinReason(kept: Skill, other: Skill, keywordsNeeded: number): string | undefined {
  const why = canAbsorb(kept, other) ? duplicateReason(other, kept, keywordsNeeded) : undefined;
  if (!why || [kept, other].every((skill) => !procedureOf(skill).isLoose)) return why;
  return overlap(keywordsOf(kept.description), keywordsOf(other.description)) >= MIN_OVERLAP ? why : undefined;
}

/** The trusted one is kept, or else the one with more confidence. */
export function findTwins(skills: Skill[], keywordsNeeded: number): Twins[] {
  const ranked = skills.toSorted(
    (a, b) => Number(b.trust === "trusted") - Number(a.trust === "trusted") || byConfidence(a, b),
  );
  return ranked.flatMap((better, index) =>
    ranked.slice(index + 1).flatMap((worse) => {
      const [kept, absorbed] = canAbsorb(better, worse) ? [better, worse] : [worse, better];
      const why = twinReason(kept, absorbed, keywordsNeeded);
      return why ? [{ kept: kept.name, absorbed: absorbed.name, why }] : [];
    }),
  );
}
