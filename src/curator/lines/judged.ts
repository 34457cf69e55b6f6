// What in a handbook's line can be a risk. A line names the wrong form too, and that is no advice.

import type { Draft, Lesson } from "../../../vault-schema/contents.ts";
import { type Passage, withRole } from "../../../vault-schema/passages.ts";
import { HANDBOOK_CATEGORY } from "../../handbook/read.ts";
import { warnsAgainst } from "../../procedure/index.ts";

/** Up to the first mark outside code at which a sentence may turn to what to do instead. */
const FIRST_CLAUSE = /^(?:(`+).*?\1|(?![:;,.!—–]\s|\s(?:[-(]|but\b|and\b|instead\b|use\b))[^`])*/s;

const QUOTED_ERROR = /\bfails? with:? (`+).*?\1/s;
const CODE_SPAN = /(`+).*?\1/gs;

/** As a step of a procedure, without the clause that says what not to do, or the error that it quotes. */
export function asAdvice(line: Passage): Passage {
  const found = (warnsAgainst(line.prose) ? FIRST_CLAUSE : QUOTED_ERROR).exec(line.markdown);
  if (!found) return { ...line, role: "procedure" };
  const before = line.markdown.slice(0, found.index);
  const markdown = before + line.markdown.slice(found.index + found[0].length);
  const spansIn = (text: string): number => text.match(CODE_SPAN)?.length ?? 0;
  const code = line.code.toSpliced(spansIn(before), spansIn(found[0]));
  return { ...line, role: "procedure", markdown, prose: markdown.replace(CODE_SPAN, ""), code };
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
