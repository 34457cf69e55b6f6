// One search, the same for the terminal, the MCP server and the browser.
import { excerptOf, type Marked, mark } from "./excerpt.ts";
import { describeFilters, passes } from "./filters.ts";
import { narrow } from "./narrow.ts";
import type { IndexedNote, SearchNote } from "./note.ts";
import type { Query } from "./query.ts";
import { rank } from "./rank.ts";

export interface Hit extends Omit<SearchNote, "text"> {
  markedTitle: Marked;
  excerpt: Marked;
}

export interface Results {
  /** Best first. */
  hits: Hit[];
  /** How many there are without the limit. */
  total: number;
  /** No note has every word. */
  isPartial: boolean;
  /** The filters, in words. */
  understood: string;
}

export interface Corpus {
  notes: IndexedNote[];
  /** The full text is needed only of the hits. */
  read: (path: string) => Promise<SearchNote | undefined> | SearchNote | undefined;
}

export async function search({ notes, read }: Corpus, query: Query, limit: number): Promise<Results> {
  const allowed = notes.filter((note) => passes(note, query.filters));
  const { notes: candidates, terms, isPartial } = narrow(allowed, query.terms);
  const hits: Hit[] = [];
  for (const { path } of rank(candidates, terms).slice(0, limit)) {
    const note = await read(path);
    if (!note) continue;
    const { text: _, ...facts } = note;
    hits.push({ ...facts, markedTitle: mark(note.title, terms), excerpt: excerptOf(note, terms) });
  }
  return { hits, total: candidates.length, isPartial, understood: describeFilters(query.filters) };
}
