// What the browser searches: one file for the drafts and skills, and one for each month of the ledger.
import type { Draft, Skill } from "../../../vault-schema/contents.ts";
import { groupBy } from "../../../vault-schema/tally.ts";
import type { SearchNote } from "../../search/note.ts";
import { entryNote, lessonNote } from "../../search/sources.ts";
import { readLedger, type Shard } from "../../vault/ledger.ts";
import type { Vault } from "../../vault/vault.ts";
import { SEARCH_INDEX } from "../addresses.ts";
import { type Routes, routeFrom } from "../route.ts";
import { wallClock } from "../wall-clock.ts";

export interface SearchIndex {
  projects: string[];
  /** That of the pages, and of the notes' times. A public site has no dates. */
  timeZone?: string | undefined;
  /** The newest first. */
  files: { address: string; version: string }[];
}

interface Searched extends Omit<SearchIndex, "files"> {
  lessons: (Draft | Skill)[];
  shards: Shard[];
  lastSeen: Map<string, string>;
}

function asOnThePages({ at, ended, ...note }: SearchNote): SearchNote {
  return { ...note, at: at && wallClock(at), ended: ended && wallClock(ended) };
}

export function searchRoutes(vault: Vault, { lessons, shards, projects, lastSeen, timeZone }: Searched): Routes {
  const months = [...groupBy(shards, ({ folder }) => folder.slice(folder.lastIndexOf("/") + 1))];
  const ledger: Routes = months
    .sort(([a], [b]) => (a < b ? 1 : -1))
    .map(([month, own]) => [
      `search/ledger-${month}.json`,
      routeFrom(
        () => own,
        async () => JSON.stringify((await readLedger(vault, own)).map(entryNote).map(asOnThePages)),
      ),
    ]);
  const guides = (): SearchNote[] => lessons.map((lesson) => asOnThePages(lessonNote(lesson, lastSeen)));
  const files: Routes = [["search/guides.json", routeFrom(guides, JSON.stringify)], ...ledger];
  const index = (): SearchIndex => ({
    projects,
    timeZone,
    files: files.map(([address, route]) => ({ address, version: route.version() })),
  });
  return [...files, [SEARCH_INDEX, routeFrom(index, JSON.stringify)]];
}
