import { element, fromUrl, keepInUrl } from "./dom.ts";
import { resultFor, statusFor } from "./search-results.ts";
import type { Answer, Question } from "./search-worker.ts";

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
const menus = element("div", { class: "menus" }, fields.kind, fields.in, fields.when);
const dialog = element(
  "dialog",
  { class: "search", "aria-label": "Search" },
  ...[element("div", { class: "ask" }, input, close), menus, list, status],
);

let worker: Worker | undefined;
let selected = 0;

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
  const hits = answer.results?.hits ?? [];
  const isSameQuestion = list.dataset.query === answer.question.q;
  offerProjects(answer.projects);
  // A public site has skills alone, and no dates.
  menus.hidden = !document.querySelector(".top nav");
  list.replaceChildren(...hits.map((hit, index) => resultFor(hit, index, root)));
  list.hidden = hits.length === 0;
  list.dataset.query = answer.question.q;
  list.setAttribute("aria-busy", String(answer.isLoading));
  input.setAttribute("aria-expanded", String(hits.length > 0));
  status.textContent = statusFor(answer);
  select(isSameQuestion ? selected : 0);
}

function ask(root: URL): void {
  if (!worker) {
    worker = new Worker(new URL("search-worker.ts", import.meta.url), { type: "module" });
    worker.addEventListener("message", ({ data }: MessageEvent<Answer>) => show(data, root));
  }
  const values = { q: input.value, kind: fields.kind.value, in: fields.in.value, when: fields.when.value };
  worker.postMessage({ ...values, root: root.href } satisfies Question);
  keepInUrl(values);
}

function open(root: URL): void {
  if (!dialog.open) dialog.showModal();
  input.select();
  ask(root);
}

function steer(event: KeyboardEvent): void {
  if (event.isComposing || (event.target !== input && event.target !== list)) return;
  if (event.key === "ArrowDown") select(selected + 1);
  else if (event.key === "ArrowUp") select(selected - 1);
  else if (event.key === "Enter") list.querySelectorAll("a")[selected]?.click();
  else return;
  event.preventDefault();
}

export function setUpSearch(root: URL): void {
  list.hidden = true;
  document.body.append(dialog);
  document.querySelector("#open-search")?.addEventListener("click", () => open(root));
  document.addEventListener("keydown", (event) => {
    const isChord = event.key === "k" && (event.ctrlKey || event.metaKey);
    if (!isChord && (event.key !== "/" || dialog.open)) return;
    event.preventDefault();
    open(root);
  });
  dialog.addEventListener("input", () => ask(root));
  dialog.addEventListener("keydown", steer);
  dialog.addEventListener("click", ({ target }) => (target === dialog || target === close) && dialog.close());
  dialog.addEventListener("close", () => keepInUrl({ q: "", kind: "", in: "", when: "" }));

  if (fromUrl("in")) offerProjects([fromUrl("in")]);
  for (const [name, field] of Object.entries(fields)) field.value = fromUrl(name);
  if (Object.values(fields).some(({ value }) => value)) open(root);
}
