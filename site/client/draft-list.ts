// Sorting, filtering and ticking in the list of drafts.
import { counted } from "../../src/text/wording.ts";
import { element, fromUrl, keepInUrl } from "./dom.ts";

interface Row {
  item: HTMLElement;
  box: HTMLInputElement;
  title: string;
  category: string;
  action: string;
  confidence: number;
  sessions: number;
  projects: string[];
}

const ACTIONS = ["hold", "promote", "merge", "archive", "keep"];

/** Ties keep the page's own order, which is by confidence. */
const ORDERS: Record<string, (a: Row, b: Row) => number> = {
  sessions: (a, b) => b.sessions - a.sessions,
  project: (a, b) => a.projects.join().localeCompare(b.projects.join()),
  category: (a, b) => a.category.localeCompare(b.category),
  state: (a, b) => ACTIONS.indexOf(a.action) - ACTIONS.indexOf(b.action),
  title: (a, b) => a.title.localeCompare(b.title),
};

/** Gives the item its box to tick. */
function toRow(item: HTMLElement): Row {
  const values = (item.dataset.draft ?? "").split(" ").map(decodeURI);
  const [name = "", category = "", action = "", confidence, sessions, ...projects] = values;
  const box = element("input", { type: "checkbox", value: name, "aria-label": `Select ${name}` });
  item.prepend(box);
  const title = item.querySelector("a")?.textContent ?? "";
  return { item, box, title, category, action, confidence: Number(confidence), sessions: Number(sessions), projects };
}

function matches(row: Row, { project, category, action, confidence }: Record<string, string>): boolean {
  if (project && row.projects.length > 0 && !row.projects.includes(project)) return false;
  if ((category && row.category !== category) || (action && row.action !== action)) return false;
  return !confidence || row.confidence >= Number(confidence);
}

export function setUpDraftList(form: HTMLFormElement): void {
  const part = (selector: string): HTMLElement => form.querySelector(selector) as HTMLElement;
  const selects = [...form.querySelectorAll("select")];
  const rows = [...form.querySelectorAll<HTMLElement>("[data-draft]")].map(toRow);
  const commands = [...form.querySelectorAll("#picked code")].map((code) => ({ code, template: code.textContent }));

  function showPicks(): void {
    // A draft that a filter hides must not be promoted unseen.
    for (const { item, box } of rows) if (item.hidden) box.checked = false;
    const picked = rows.flatMap(({ box }) => (box.checked ? box.value : []));
    part("#picked").hidden = picked.length === 0;
    part("#picked-count").textContent = `${counted(picked.length, "draft")} selected`;
    for (const { code, template } of commands)
      code.textContent = template.replace(" NAMES", () => ` ${picked.join(" ")}`);
    keepInUrl({ pick: picked.join(",") });
  }

  function arrange(): void {
    const chosen = Object.fromEntries(selects.map(({ name, value }) => [name, value]));
    for (const row of rows) row.item.hidden = !matches(row, chosen);
    part(".drafts").append(...rows.toSorted(ORDERS[chosen.sort ?? ""] ?? (() => 0)).map(({ item }) => item));
    const shown = rows.filter(({ item }) => !item.hidden).length;
    part("#shown").textContent = `${shown < rows.length ? `${shown} of ` : ""}${counted(rows.length, "draft")}`;
    keepInUrl(chosen);
    showPicks();
  }

  for (const select of selects) {
    select.value = fromUrl(select.name);
    if (select.selectedIndex < 0) select.value = "";
  }
  for (const { box } of rows) box.checked = fromUrl("pick").split(",").includes(box.value);
  form.addEventListener("change", ({ target }) => {
    if (target instanceof HTMLSelectElement) return arrange();
    showPicks();
    // The first tick brings up the panel, perhaps over its own box.
    (target as Element).scrollIntoView({ block: "nearest" });
  });
  form.addEventListener("submit", (event) => event.preventDefault());
  part("#unpick").addEventListener("click", () => {
    for (const { box } of rows) box.checked = false;
    showPicks();
  });
  arrange();
}
