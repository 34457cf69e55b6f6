import { element, fromUrl, keepInUrl } from "./dom.ts";
import { resultFor, statusFor } from "./search-results.ts";
import type { Answer, Choices, Question } from "./search-worker.ts";

const PAGE_SIZE = 20;
/** How often an open search of a served site looks for new notes. */
const REFRESH_MS = 1500;
const FROM_DISK =
  "A browser does not let a page that is opened from disk read the notes. To search, run “wellworn site”, or put this folder on a web server.";

function menu(label: string, none: string, choices: [value: string, text: string][]): HTMLSelectElement {
  const options = choices.map(([value, text]) => element("option", { value }, text));
  return element("select", { "aria-label": label }, element("option", { value: "" }, none), ...options);
}

const input = element("input", {
  ...{ type: "text", role: "combobox", "aria-label": "Search", "aria-controls": "results", "aria-expanded": "false" },
  ...{ placeholder: "Search", autocomplete: "off", autocapitalize: "off", spellcheck: "false" },
});

/** By their names in the URL. */
const fields = {
  q: input,
  kind: menu("Kind", "Everything", [
    ["skill", "Skills"],
    ["draft", "Drafts"],
    ["ledger", "Ledger"],
    ["archive", "Archive"],
  ]),
  in: menu("Project", "Any project", []),
  when: menu(
    "Time",
    "Any time",
    ["today", "past week", "past month", "past year"].map((words) => [words, words]),
  ),
};

const close = element("button", { type: "button" }, "Close");
const list = element("div", { id: "results", role: "listbox", "aria-label": "Results", tabindex: "0" });
const status = element("p", { role: "status" });
const more = element("button", { type: "button", hidden: "" }, "Show more");
const menus = element("div", { class: "menus" }, fields.kind, fields.in, fields.when);
const dialog = element(
  "dialog",
  { class: "search", "aria-label": "Search" },
  ...[element("div", { class: "ask" }, input, close), menus, list, element("div", { class: "foot" }, status, more)],
);

let worker: Worker | undefined;
let selected = 0;
let limit = PAGE_SIZE;
/** Enter was pressed before the results of what is typed had come. */
let opensBest = false;

function chosen(): Choices {
  return { q: input.value, kind: fields.kind.value, in: fields.in.value, when: fields.when.value };
}

/** Whether the list is for what is typed and chosen now. */
function isCurrent(): boolean {
  return list.dataset.choices === JSON.stringify(chosen());
}

function select(index: number): void {
  const results = [...list.children];
  selected = (index + results.length) % results.length || 0;
  for (const [place, result] of results.entries()) result.setAttribute("aria-selected", String(place === selected));
  input.setAttribute("aria-activedescendant", results[selected]?.id ?? "");
  results[selected]?.scrollIntoView({ block: "nearest" });
}

function offerProjects(projects: string[]): void {
  const offered = [...fields.in.options].map(({ value }) => value);
  fields.in.append(...projects.filter((name) => !offered.includes(name)).map((name) => new Option(name)));
}

function show(answer: Answer, root: URL): void {
  const { hits = [], total = 0 } = answer.results ?? {};
  const choices = JSON.stringify(answer.choices);
  const isSameQuestion = list.dataset.choices === choices;
  offerProjects(answer.projects);
  // A public site has skills alone, and no dates.
  menus.hidden = !document.querySelector(".top nav");
  for (const name of ["kind", "in", "when"] as const) fields[name].disabled = answer.typed.includes(name);
  list.replaceChildren(...hits.map((hit, index) => resultFor(hit, index, root)));
  list.hidden = hits.length === 0;
  more.hidden = hits.length >= total;
  Object.assign(list.dataset, { choices, query: answer.choices.q });
  list.setAttribute("aria-busy", String(answer.isLoading));
  input.setAttribute("aria-expanded", String(hits.length > 0));
  status.textContent = statusFor(answer);
  select(isSameQuestion ? selected : 0);
  if (opensBest && !answer.isLoading) openSelected();
}

function openSelected(): void {
  const result = list.querySelectorAll("a")[selected];
  opensBest = !isCurrent() || (!result && list.getAttribute("aria-busy") === "true");
  if (!opensBest) result?.click();
}

function ask(root: URL, refresh?: Question["refresh"]): void {
  if (!worker) {
    worker = new Worker(new URL("assets/search-worker.js", root), { type: "module" });
    worker.addEventListener("message", ({ data }: MessageEvent<Answer>) => show(data, root));
  }
  worker.postMessage({ root: root.href, choices: chosen(), limit, refresh } satisfies Question);
  keepInUrl({ ...chosen() });
}

function open(root: URL): void {
  if (!dialog.open) dialog.showModal();
  if (location.protocol === "file:") {
    input.disabled = menus.hidden = true;
    status.textContent = FROM_DISK;
    return;
  }
  input.select();
  ask(root, "first");
}

/** The selection moves on to the first of the new results, once they have come. */
function showMore(root: URL): void {
  selected = list.children.length;
  limit += PAGE_SIZE;
  input.focus();
  ask(root);
}

function steer(event: KeyboardEvent, root: URL): void {
  if (event.isComposing || (event.target !== input && event.target !== list)) return;
  if (event.key === "ArrowDown" && selected === list.children.length - 1 && !more.hidden) showMore(root);
  else if (event.key === "ArrowDown") select(selected + 1);
  else if (event.key === "ArrowUp") select(selected - 1);
  else if (event.key === "Enter") openSelected();
  else return;
  event.preventDefault();
}

/** A site that `isServed` may gain notes while the search is open. */
export function setUpSearch(root: URL, isServed: boolean): void {
  list.hidden = true;
  document.body.append(dialog);
  document.querySelector("#open-search")?.addEventListener("click", () => open(root));
  document.addEventListener("keydown", (event) => {
    const isChord = event.key === "k" && (event.ctrlKey || event.metaKey);
    if (!isChord && (event.key !== "/" || dialog.open)) return;
    event.preventDefault();
    open(root);
  });
  dialog.addEventListener("input", () => {
    [limit, opensBest] = [PAGE_SIZE, false];
    ask(root);
  });
  dialog.addEventListener("keydown", (event) => steer(event, root));
  dialog.addEventListener("click", ({ target }) => (target === dialog || target === close) && dialog.close());
  dialog.addEventListener("close", () => {
    opensBest = false;
    keepInUrl({ q: "", kind: "", in: "", when: "" });
  });
  more.addEventListener("click", () => showMore(root));
  if (isServed) setInterval(() => dialog.open && !document.hidden && ask(root, "quietly"), REFRESH_MS);

  if (fromUrl("in")) offerProjects([fromUrl("in")]);
  for (const [name, field] of Object.entries(fields)) field.value = fromUrl(name);
  if (Object.values(fields).some(({ value }) => value)) open(root);
}
