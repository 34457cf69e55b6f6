import type { Phrase } from "../../../vault-schema/markdown.ts";
import { unique } from "../../../vault-schema/tally.ts";
import { VERBS } from "../../steps/verbs.ts";
import { STOP_WORDS, tokensOf } from "../../text/keywords.ts";
import { series } from "../../text/series.ts";
import { names } from "../../text/word-list.ts";

/** Words of a rule that say how it binds, and not what it is about. */
const BINDING = names(`always never don't dont stop avoid use using must prefer instead rather keep put run make
  every hand first`);

/** "when the work involves invoices, cents or floats": an agent picks a skill by the words of its task. */
export function subjectTrigger(text: string): Phrase[] {
  const words = unique(tokensOf(text)).filter(
    (word) => /^\p{L}[\p{L}\p{N}._/-]{2,24}$/u.test(word) && !STOP_WORDS.has(word) && !BINDING.has(word),
  );
  const nouns = words.filter(
    (word, index) => !/(?:ed|ly)$/.test(word) && !(index === 0 && (VERBS.has(word) || word.endsWith("ing"))),
  );
  const named = (nouns.length > 0 ? nouns : words).slice(0, 4);
  return named.length > 0
    ? ["when the work involves ", ...series(named, "or")]
    : ["before any work that this bears on"];
}
