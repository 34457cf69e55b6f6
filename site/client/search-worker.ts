// Loads and searches the notes off the page's thread, so that typing never waits.
import type { Filters } from "../../src/search/filters.ts";
import { type IndexedNote, indexNote, type Kind, type SearchNote } from "../../src/search/note.ts";
import { parseQuery } from "../../src/search/query.ts";
import { type Results, search } from "../../src/search/search.ts";
import { SEARCH_INDEX, toUrl } from "../../src/site/addresses.ts";
import type { SearchIndex } from "../../src/site/pages/search-files.ts";
import { nowIn } from "../../src/site/wall-clock.ts";

/** The typed text, and the values of the filters' menus. Empty where nothing is chosen. */
export interface Choices {
  q: string;
  kind: string;
  in: string;
  when: string;
}

export interface Question {
  root: string;
  choices: Choices;
  limit: number;
  /** Looks for new notes: `first`, before the answer is final, or `quietly`, with an answer only if there are some. */
  refresh: "first" | "quietly" | undefined;
}

export interface Answer {
  choices: Choices;
  projects: string[];
  /** The menus that the typed words overrule. */
  typed: (keyof Choices)[];
  isLoading: boolean;
  results?: Results;
  failure?: string;
}

/** By address. */
const files = new Map<string, { version: string; texts: Map<string, SearchNote>; notes: IndexedNote[] }>();
let index: SearchIndex = { projects: [], files: [] };
/** The loads that an answer must wait for. */
let awaited = 0;
let loading = Promise.resolve();
let loadFailure: string | undefined;
let latest: Question;
let timer: ReturnType<typeof setTimeout> | undefined;

async function find({ choices, limit }: Question): Promise<Pick<Answer, "typed" | "results">> {
  const now = nowIn(index.timeZone);
  const { terms, filters: said } = await parseQuery(choices.q, index.projects, now);
  const typed: Answer["typed"] = [];
  const filters: Filters = { ...said };
  if (said.kind ?? said.archived) typed.push("kind");
  else if (choices.kind === "archive") filters.archived = "only";
  else if (choices.kind) filters.kind = choices.kind as Kind;
  if (said.project) typed.push("in");
  else if (choices.in) filters.project = choices.in;
  if (said.since ?? said.until) typed.push("when");
  else Object.assign(filters, (await parseQuery(choices.when, [], now)).filters);
  if (terms.length + Object.keys(filters).length === 0) return { typed };

  const loaded = index.files.flatMap(({ address }) => files.get(address) ?? []);
  const read = (path: string): SearchNote | undefined => loaded.find(({ texts }) => texts.has(path))?.texts.get(path);
  const notes = loaded.flatMap((file) => file.notes);
  return { typed, results: await search({ notes, read }, { terms, filters }, limit) };
}

/** Questions that pile up during a search are passed over for the last of them. */
function answerSoon(): void {
  clearTimeout(timer);
  timer = setTimeout(async () => {
    const answer = { choices: latest.choices, projects: index.projects, isLoading: awaited > 0, failure: loadFailure };
    const found = await find(latest).catch((error: Error) => ({ typed: [], failure: error.message }));
    postMessage({ ...answer, ...found } satisfies Answer);
  });
}

async function fetchJson<T>(url: string): Promise<T> {
  return (await fetch(url, { cache: "no-cache" })).json();
}

/** Only the files that have changed are fetched. */
async function load(root: string): Promise<void> {
  const before = JSON.stringify([index, loadFailure]);
  try {
    index = await fetchJson<SearchIndex>(root + SEARCH_INDEX);
    for (const { address, version } of index.files.filter(
      (file) => files.get(file.address)?.version !== file.version,
    )) {
      const all = await fetchJson<SearchNote[]>(`${root}${toUrl(address)}?${version}`);
      files.set(address, { version, texts: new Map(all.map((note) => [note.path, note])), notes: all.map(indexNote) });
      answerSoon();
    }
    loadFailure = undefined;
  } catch {
    loadFailure = "the notes could not all be loaded";
  }
  if (JSON.stringify([index, loadFailure]) !== before) answerSoon();
}

addEventListener("message", async ({ data }: MessageEvent<Question>) => {
  latest = data;
  if (data.refresh) loading = loading.then(() => load(data.root));
  if (data.refresh === "quietly") return;
  if (data.refresh === "first") {
    awaited++;
    await loading;
    awaited--;
  }
  answerSoon();
});
