// Loads and searches the notes off the page's thread, so that typing never waits.
import { type IndexedNote, indexNote, type Kind, type SearchNote } from "../../src/search/note.ts";
import { parseQuery } from "../../src/search/query.ts";
import { type Results, search } from "../../src/search/search.ts";
import { SEARCH_INDEX, toUrl } from "../../src/site/addresses.ts";
import type { SearchIndex } from "../../src/site/pages/search-files.ts";

const LIMIT = 20;

export interface Question {
  root: string;
  /** The typed text, and the values of the filters' menus. Empty where nothing is chosen. */
  q: string;
  kind: string;
  in: string;
  when: string;
}

export interface Answer {
  question: Question;
  projects: string[];
  isLoading: boolean;
  results?: Results;
  failure?: string;
}

const texts = new Map<string, SearchNote>();
const notes: IndexedNote[] = [];
let projects: string[] = [];
let isLoading = true;
let loadFailure: string | undefined;
let latest: Question | undefined;
let timer: ReturnType<typeof setTimeout> | undefined;

async function find({ q, kind, in: project, when }: Question): Promise<Results | undefined> {
  const query = await parseQuery(q, projects);
  const { filters } = query;
  if (kind === "archive") filters.archived = "only";
  else if (kind) filters.kind = kind as Kind;
  if (project) filters.project = project;
  if (when) Object.assign(filters, (await import("../../src/search/period.ts")).periodOf(when, new Date()));
  if (query.terms.length + Object.keys(filters).length === 0) return undefined;
  return search({ notes, read: (path) => texts.get(path) }, query, LIMIT);
}

/** Questions that pile up during a search are passed over for the last of them. */
function answerSoon(): void {
  clearTimeout(timer);
  timer = setTimeout(async () => {
    if (!latest) return;
    const answer: Answer = { question: latest, projects, isLoading, failure: loadFailure };
    try {
      answer.results = await find(latest);
    } catch (error) {
      answer.failure = (error as Error).message;
    }
    postMessage(answer);
  });
}

async function fetchJson<T>(url: string): Promise<T> {
  return (await fetch(url, { cache: "no-cache" })).json();
}

async function load(root: string): Promise<void> {
  try {
    const index = await fetchJson<SearchIndex>(root + SEARCH_INDEX);
    projects = index.projects;
    for (const { address, version } of index.files) {
      for (const note of await fetchJson<SearchNote[]>(`${root}${toUrl(address)}?${version}`)) {
        texts.set(note.path, note);
        notes.push(indexNote(note));
      }
      answerSoon();
    }
  } catch {
    loadFailure = "the notes could not all be loaded; reload the page";
  }
  isLoading = false;
  answerSoon();
}

addEventListener("message", ({ data }: MessageEvent<Question>) => {
  if (!latest) load(data.root);
  latest = data;
  answerSoon();
});
