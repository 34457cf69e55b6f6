// Where pages lie. An address is a file's path from the site's root, and every link is relative, so the site works
// under any path on any host.

export const HOME = "index.html";
export const DRAFTS = "drafts.html";
export const SKILLS = "skills.html";
export const LEDGER = "ledger.html";
export const PROJECTS = "projects.html";
export const ARCHIVE = "archive.html";
export const LOG = "log.html";
export const REPORT = "report.html";
export const SEARCH_INDEX = "search/index.json";

/** A note's page lies where the note lies in the vault. */
export function noteAddress(path: string): string {
  return `${path.replace(/\.md$/, "")}.html`;
}

/** A note may name any project, such as `../..`, so all but letters, digits and hyphens is spelled as a number. */
export function projectFolder(project: string): string {
  return `projects/${project.replace(/[^\p{L}\p{N}-]/gu, (char) => `_${char.codePointAt(0)}`)}`;
}

export function projectAddress(project: string): string {
  return `${projectFolder(project)}.html`;
}

/** Of a step on its entry's page, by its position among all the steps there. */
export function stepAnchor(position: number): string {
  return `step-${position}`;
}

export function toUrl(address: string): string {
  return address.split("/").map(encodeURIComponent).join("/");
}

/** The way from a page up to the site's root. */
export function rootFrom(address: string): string {
  return "../".repeat(address.split("/").length - 1) || "./";
}
