// A tombstone holds no hash of a guessable string. A machine that still has the old text finds the string where the new
// text has its blank. Whoever has only the new text finds nothing.
import type { Episode } from "../../vault-schema/episode.ts";
import type { Tombstone } from "../../vault-schema/tombstone.ts";
import { ENTRY_NAME } from "./erase-strings.ts";
import { fingerprint, fold, phraseFinder, phrasesOf, tagOf } from "./phrases.ts";

/** The same text before and after a `forget`, line for line. */
export interface TextPair {
  before: string;
  after: string;
}

const FOLDED_BLANK = / ?redacted ([a-p]{4}) ?/;
/** There only the string's first part stood. */
const CUT_BLANK = /redacted:[a-p]{4}\W{0,2}…/;

/** The tag of each blank in a line, and what stood in its place. None if the rest of the two lines differs. */
function fillings(before: string, after: string): [tag: string, phrase: string][] {
  const [old = "", blanked = ""] = [before, after].map((line) => fold(line.replace(ENTRY_NAME, "")).trim());
  const [opening = "", ...parts] = blanked.split(FOLDED_BLANK);
  if (!old.startsWith(opening) || CUT_BLANK.test(after)) return [];
  const found: [string, string][] = [];
  let position = opening.length;
  for (let index = 0; index < parts.length; index += 2) {
    const [tag = "", between = ""] = parts.slice(index);
    const isLast = index + 2 === parts.length;
    const end = isLast ? old.length - between.length : old.indexOf(between, position + 1);
    // Where the words between two blanks come twice, either blank may be the longer one.
    const isAmbiguous = !isLast && old.includes(between, end + 1);
    if (end <= position || isAmbiguous || !old.startsWith(between, end)) return [];
    found.push([tag, old.slice(position, end).trim()]);
    position = end + between.length;
  }
  return found;
}

/** The fingerprints of the strings that this tombstone's blanks replaced. */
export function printsBehindBlanks({ id }: Pick<Tombstone, "id">, pairs: TextPair[]): string[] {
  const ownTag = tagOf(id);
  const found = pairs.flatMap(({ before, after }) => {
    const oldLines = before.split("\n");
    return after
      .split("\n")
      .flatMap((line, index) => (line.includes(ownTag) ? fillings(oldLines[index] ?? "", line) : []));
  });
  const strings = found.filter(([tag, phrase]) => tag === ownTag && !phrase.includes("redacted")).map(([, one]) => one);
  const prints = [...new Set(strings)].flatMap(phrasesOf).map((phrase) => fingerprint(id, phrase));
  // What was forgotten is nowhere in the new text, so a string that is there came from two lines that only look alike.
  return [...new Set(prints)].filter((print) => {
    const finder = phraseFinder([{ id, phrases: [print] }]);
    return !pairs.some(({ after }) => finder.isIn(after));
  });
}

/** An episode as a transcript gives it, which may have grown since, beside its entry in the ledger. */
export function episodePairs(fresh: Episode, stored: Episode): TextPair[] {
  const texts = ({ turns, highlights, answer, branch, folder }: Episode): [place: string, text?: string][] => [
    ...turns.flatMap(({ prompt, steps }, turn): [string, string][] => [
      [`prompt ${turn}`, prompt],
      ...steps.flatMap(({ text, errors = [], description = "", args = {} }, step): [string, string][] => [
        [`step ${turn} ${step}`, [text, ...errors].join("\n")],
        [`words ${turn} ${step}`, [description, ...Object.entries(args).flat()].join("\n")],
      ]),
    ]),
    ...highlights.map(({ text }, index): [string, string] => [`highlight ${index}`, text]),
    ["folder", folder],
    ["closing", fresh.events === stored.events ? `${branch}\n${answer}` : ""],
  ];
  const before = new Map(texts(fresh).map(([place, text]) => [place, text]));
  return texts(stored).map(([place, after = ""]) => ({ before: before.get(place) ?? "", after }));
}

/** Whether a path of the old history may be this one of the new. */
export function mayBeRenamed(before: string, after: string): boolean {
  return before === after || fillings(before, after).length > 0;
}
