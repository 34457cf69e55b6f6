import { squeezed } from "../text/wording.ts";

/** A question with at most its guess, or their heading. It is there to be answered and removed. */
const UNANSWERED = /\?(?: Guess: (?:(?!\. ).)*)?$|^## Open questions$/i;

/** A step keeps its words when it is renumbered or wrapped anew. */
function wordsOf(text: string): string {
  return squeezed(text.replace(/^\s*(?:\d+[.)]|[-*+]) /gm, ""));
}

/** The first of a person's lines that `before` has and `after` has not. */
export function droppedLine(personsLines: string[], before: string, after: string): string | undefined {
  const [had, kept] = [wordsOf(before), wordsOf(after)];
  const questions = wordsOf(/^## Open questions[\s\S]*?(?=^## |$(?![\s\S]))/im.exec(before)?.[0] ?? "");
  return personsLines
    .map(wordsOf)
    .find((line) => had.includes(line) && !kept.includes(line) && !(questions.includes(line) && UNANSWERED.test(line)));
}
