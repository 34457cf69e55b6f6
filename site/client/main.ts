import "../styles/site.css";
import { addCopyButtons } from "./copy.ts";
import { setUpDraftList } from "./draft-list.ts";
import { followChanges } from "./live.ts";
import { setUpSearch } from "./search-dialog.ts";

const { dataset } = document.documentElement;

document.querySelector("#theme")?.addEventListener("click", () => {
  const isDark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = isDark ? "light" : "dark";
  localStorage.setItem("wellworn-theme", dataset.theme);
});

const drafts = document.querySelector<HTMLFormElement>("form#drafts");
if (drafts) setUpDraftList(drafts);
addCopyButtons();
setUpSearch(new URL(dataset.root ?? "./", location.href), dataset.version !== undefined);
if (dataset.version) followChanges(dataset.version);
