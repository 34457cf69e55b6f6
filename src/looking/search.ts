import type { Draft, Skill } from "../../vault-schema/contents.ts";
import { DAY } from "../../vault-schema/time.ts";
import { UserError } from "../../vault-schema/user-error.ts";
import { readLastSeen } from "../drafting/last-seen.ts";
import { outOfUse } from "../handbook/read.ts";
import { excludedInLedger } from "../lookup/excluded.ts";
import { unknownName } from "../lookup/unknown-name.ts";
import type { Filters } from "../search/filters.ts";
import { type IndexedNote, indexNote, type Kind, type SearchNote } from "../search/note.ts";
import { parseQuery } from "../search/query.ts";
import { type Results, search } from "../search/search.ts";
import { entryNote, lessonNote } from "../search/sources.ts";
import { withoutAsides } from "../text/asides.ts";
import { readContents } from "../vault/contents.ts";
import { deriveFromShards, listShards, readShard, type Shard } from "../vault/ledger.ts";
import type { Vault } from "../vault/vault.ts";

export const DEFAULT_LIMIT = 20;

/** Each of these overrules what the query says in words. */
export interface SearchOptions {
  project?: string | undefined;
  kind?: Kind | undefined;
  /** A day or a stretch of time, such as `2026-12-30` or `last week`. Both ends are included. */
  since?: string | undefined;
  until?: string | undefined;
  archived?: boolean | undefined;
  limit?: number | undefined;
  /** The person's comments and the entries of excluded projects are then neither searched nor shown. */
  isForAgent?: boolean;
}

async function filtersOf(options: SearchOptions, projects: string[]): Promise<Filters> {
  const { project, kind, archived } = options;
  if (project !== undefined && !projects.includes(project)) throw unknownName("project", project, projects);
  const filters: Filters = {
    ...(project && { project }),
    ...(kind && { kind }),
    ...(archived && { archived: "also" }),
  };
  for (const end of ["since", "until"] as const) {
    const words = options[end];
    if (words === undefined) continue;
    const period = (await import("../search/period.ts")).periodOf(words, new Date());
    if (!period) throw new UserError(`${end}: ${JSON.stringify(words)} is no time; try 2026-12-30 or "last week"`, 2);
    filters[end] = period[end];
  }
  return filters;
}

/** An episode lies in the month in which it began, and may end in the next. */
function mayHold({ project, folder }: Shard, filters: Filters): boolean {
  const { kind = "ledger", since = Number.NEGATIVE_INFINITY, until = Number.POSITIVE_INFINITY } = filters;
  if (kind !== "ledger" || filters.archived === "only" || (filters.project ?? project) !== project) return false;
  const begins = Date.parse(folder.slice(-"yyyy-mm".length));
  return !(begins >= until || begins + 62 * DAY < since);
}

/** Few notes have a comment, and only those need the Markdown library. */
async function forAgents(lessons: (Draft | Skill)[]): Promise<(Draft | Skill)[]> {
  if (lessons.every(({ text }) => withoutAsides(text) === text)) return lessons;
  return lessons.map((await import("../text/agents-view.ts")).agentsView);
}

/** By month. */
export function readIndex(vault: Vault, shards?: Shard[]): Promise<IndexedNote[][]> {
  return deriveFromShards(vault, "search", (entries) => entries.map(entryNote).map(indexNote), shards);
}

/** Searches the ledger, the drafts and the skills. The text may name a project, a kind and a time in plain words. */
export async function searchVault(vault: Vault, text: string, options: SearchOptions = {}): Promise<Results> {
  const contents = await readContents(vault);
  const searched = [...contents.skills, ...contents.drafts, ...outOfUse(contents)];
  const inLedger = listShards(vault);
  const lastSeen = await readLastSeen(vault, searched, inLedger);
  const shown = options.isForAgent ? await forAgents(searched) : searched;
  const lessons = shown.map((lesson) => lessonNote(lesson, lastSeen));
  const hidden = options.isForAgent ? await excludedInLedger(vault) : [];
  const allShards = inLedger.filter(({ project }) => !hidden.some(({ name }) => name === project));
  const projects = [...allShards.map(({ project }) => project), ...lessons.flatMap(({ projects }) => projects)];

  const query = await parseQuery(text, projects);
  const filters = Object.assign(query.filters, await filtersOf(options, projects));
  if (query.terms.length + Object.keys(filters).length === 0) {
    throw new UserError("there is nothing to search for; give some words or a filter", 2);
  }

  const shards = allShards.filter((shard) => mayHold(shard, filters));
  const months = await readIndex(vault, shards);
  async function read(path: string): Promise<SearchNote | undefined> {
    const shard = shards.find(({ folder }) => path.startsWith(`${folder}/`));
    if (!shard) return lessons.find((lesson) => lesson.path === path);
    const entry = (await readShard(vault, shard)).find((entry) => entry.path === path);
    return entry && entryNote(entry);
  }
  return search({ notes: lessons.map(indexNote).concat(...months), read }, query, options.limit ?? DEFAULT_LIMIT);
}
