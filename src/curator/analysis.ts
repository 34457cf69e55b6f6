// Parsing and judging a lesson's commands is most of the time that a plan takes, so each answer is worked out once.
// Keeping the answers between runs saves a fifth of `curate` on a vault of three projects: 0.09 s of 0.44 s.
import type { Lesson } from "../../vault-schema/contents.ts";
import type { Passage } from "../../vault-schema/passages.ts";

/** Plain data by the question that it answers, so that it can be kept between runs. */
export type Analysis = Record<string, unknown>;

const analyses = new WeakMap<Passage[], Analysis>();

export function analysisOf({ passages }: Pick<Lesson, "passages">): Analysis {
  const analysis = analyses.get(passages) ?? {};
  analyses.set(passages, analysis);
  return analysis;
}

/** `question` names the answer, which must follow from the note's text alone. */
export function analysed<T>(lesson: Pick<Lesson, "passages">, question: string, work: () => T): T {
  const analysis = analysisOf(lesson);
  analysis[question] ??= work();
  return analysis[question] as T;
}
