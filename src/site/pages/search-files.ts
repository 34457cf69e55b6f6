// What the browser searches: one file for the drafts and skills, and one for each month of the ledger.
import type { Draft, Skill } from "../../../vault-schema/contents.ts";
import { groupBy } from "../../../vault-schema/tally.ts";
import { entryNote, lessonNote } from "../../search/sources.ts";
import { readLedger, type Shard } from "../../vault/ledger.ts";
import type { Vault } from "../../vault/vault.ts";
import { SEARCH_INDEX } from "../addresses.ts";
import { type Routes, routeFrom } from "../route.ts";

export interface SearchIndex {
  projects: string[];
  /** The newest first. */
  files: { address: string; version: string }[];
}

export function searchRoutes(vault: Vault, lessons: (Draft | Skill)[], shards: Shard[], projects: string[]): Routes {
  const months = [...groupBy(shards, ({ folder }) => folder.slice(folder.lastIndexOf("/") + 1))];
  const ledger: Routes = months
    .sort(([a], [b]) => (a < b ? 1 : -1))
    .map(([month, own]) => [
      `search/ledger-${month}.json`,
      routeFrom(
        () => own,
        async () => JSON.stringify((await readLedger(vault, own)).map(entryNote)),
      ),
    ]);
  const files: Routes = [["search/guides.json", routeFrom(() => lessons.map(lessonNote), JSON.stringify)], ...ledger];
  const index = (): SearchIndex => ({
    projects,
    files: files.map(([address, route]) => ({ address, version: route.version() })),
  });
  return [...files, [SEARCH_INDEX, routeFrom(index, JSON.stringify)]];
}
