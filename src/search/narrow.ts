// Indexing every note takes seconds, and so does loading such an index. A scan of their words takes milliseconds,
// and leaves few enough to index for one query.
import type { IndexedNote } from "./note.ts";
import type { Term } from "./query.ts";

export interface Candidates {
  /** The likeliest first. */
  notes: IndexedNote[];
  /** As they were found: one that begins no word is looked for inside words. */
  terms: Term[];
  /** No note has every term, so these have only some. */
  isPartial: boolean;
}

function holding(notes: IndexedNote[], { needle }: Term): IndexedNote[] {
  // A search halts at each character that begins what it looks for, so it is far quicker without the space.
  const letters = needle.trimStart();
  return notes.filter(({ words }) => words.includes(letters) && words.includes(needle));
}

function loosened(notes: IndexedNote[], term: Term): Term {
  const beginsAWord = term.needle.length < 4 || notes.some(({ words }) => words.includes(term.needle));
  return beginsAWord ? term : { ...term, needle: term.needle.slice(1) };
}

/** The notes whose terms weigh most, a rare term weighing more. */
function bestOfPartial(notes: IndexedNote[], terms: Term[]): IndexedNote[] {
  const weights = new Map<IndexedNote, number>();
  for (const found of terms.map((term) => holding(notes, term))) {
    const weight = Math.log(1 + notes.length / found.length);
    for (const note of found) weights.set(note, (weights.get(note) ?? 0) + weight);
  }
  const most = [...weights.values()].reduce((a, b) => Math.max(a, b), 0);
  return [...weights].filter(([, weight]) => weight >= 0.75 * most).map(([note]) => note);
}

/** Terms in the heading count most, then the terms side by side, then being a draft or skill. */
function promise(note: IndexedNote, terms: Term[], phrase: string): number {
  let points = note.kind === "ledger" ? 0 : 1;
  for (const { needle } of terms) if (note.heading.includes(needle)) points += 4;
  return terms.length > 0 && note.words.includes(phrase) ? points + 2 : points;
}

function newestFirst(a: IndexedNote, b: IndexedNote): number {
  if (a.at !== b.at) return a.at < b.at ? 1 : -1;
  return a.path < b.path ? -1 : 1;
}

export function narrow(notes: IndexedNote[], asked: Term[]): Candidates {
  const terms = asked.map((term) => loosened(notes, term));
  const complete = terms.toSorted((a, b) => b.needle.length - a.needle.length).reduce(holding, notes);
  const found = complete.length > 0 || terms.length < 2 ? complete : bestOfPartial(notes, terms);
  const phrase = terms.map(({ whole }) => whole).join("");
  const sorted = found
    .map((note) => ({ note, points: promise(note, terms, phrase) }))
    .sort((a, b) => b.points - a.points || newestFirst(a.note, b.note));
  return { notes: sorted.map(({ note }) => note), terms, isPartial: found.length > complete.length };
}
