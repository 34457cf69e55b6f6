import { Index } from "flexsearch";
import type { IndexedNote } from "./note.ts";
import type { Term } from "./query.ts";

/** How many of the likeliest candidates are ranked. The rest follow as they came. */
const RANKED = 200;
/** The first words of a text are what was asked, or a skill's description. */
const OPENING_WORDS = 40;
const RESOLUTION = 9;

/** A term of several words as one token. */
function tokenOf(words: string): string {
  return words.trim().replaceAll(" ", "_");
}

/** A note's words, blank where they hold no term, since only those can matter to this query. */
function tokensOf({ words }: IndexedNote, terms: Term[]): string {
  const marked = terms.reduce((text, { needle }) => text.replaceAll(needle, ` \t${tokenOf(needle)}`), words);
  return marked.replace(/ [^\t ]+/g, " ").replaceAll("\t", "");
}

/** Best first: a whole word before the beginning of one, the heading before the opening, and that before the rest. */
export function rank(candidates: IndexedNote[], terms: Term[]): IndexedNote[] {
  if (terms.length === 0) return candidates;
  const wholeWords = new Set(terms.map(({ whole }) => tokenOf(whole)));
  let adding: IndexedNote;
  const index = new Index({
    tokenize: "forward",
    resolution: RESOLUTION,
    // The default encoder folds "pool" to "pol".
    encode: (text) => text.split(" "),
    score(tokens, token, position) {
      const isInHeading = adding.heading.includes(` ${token.replaceAll("_", " ")} `);
      const place = isInHeading ? 0 : position < OPENING_WORDS ? 3 : 5;
      const isWhole = wholeWords.has(token) || tokens.some((other) => wholeWords.has(other) && token.startsWith(other));
      return place + (isWhole ? 0 : 2) + (adding.kind === "ledger" ? 1 : 0);
    },
  });
  const longestFirst = terms.toSorted((a, b) => b.needle.length - a.needle.length);
  for (const [id, note] of candidates.slice(0, RANKED).entries()) {
    adding = note;
    index.add(id, tokensOf(note, longestFirst));
  }
  const query = terms.map(({ needle }) => tokenOf(needle)).join(" ");
  // Without `suggest`, one missing term empties the result.
  const ranked = index.search(query, { limit: RANKED, suggest: true }).flatMap((id) => candidates[Number(id)] ?? []);
  return [...new Set([...ranked, ...candidates])];
}
