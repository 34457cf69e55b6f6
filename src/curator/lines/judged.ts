// What in a handbook's line can be a risk. A line names the wrong form too, and that is no advice.

import type { Draft, Lesson } from "../../../vault-schema/contents.ts";
import { type Passage, withRole } from "../../../vault-schema/passages.ts";
import { HANDBOOK_CATEGORY } from "../../handbook/read.ts";
import { warnsAgainst } from "../../procedure/index.ts";

/** Up to the first mark outside code at which a sentence may turn to what to do instead. */
const FIRST_CLAUSE = /^(?:(`+).*?\1|(?![:;,.!—–]\s|\s(?:[-(]|but\b|and\b|instead\b|use\b))[^`])*/s;

/** As a step of a procedure, without the clause in which it says what not to do. */
export function asAdvice(line: Passage): Passage {
  if (!warnsAgainst(line.prose)) return { ...line, role: "procedure" };
  const markdown = line.markdown.replace(FIRST_CLAUSE, "");
  const warning = line.markdown.slice(0, line.markdown.length - markdown.length);
  const warned = warning.match(/(`+).*?\1/gs)?.length ?? 0;
  const prose = markdown.replace(/(`+).*?\1/gs, "");
  return { ...line, role: "procedure", markdown, prose, code: line.code.slice(warned) };
}

/** The passages by which a lesson is judged. Mining makes a line from its Procedure, but a person may write anything. */
export function judgedPassages(
  lesson: Pick<Lesson, "passages"> & Partial<Pick<Draft, "edited" | "category">>,
): Passage[] {
  if (lesson.category === HANDBOOK_CATEGORY) return lesson.passages.map(asAdvice);
  const isVouchedFor = lesson.edited?.text === false && withRole(lesson, "procedure").length > 0;
  const advice = isVouchedFor ? [] : withRole(lesson, "line").map(asAdvice);
  return advice.length > 0 ? [...lesson.passages, ...advice] : lesson.passages;
}
