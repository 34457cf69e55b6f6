// Where things lie in a vault. Paths are relative to it and always use `/`.

export const FORMAT = 1;
export const CONFIG = "config.yaml";
export const SKILL_FILE = "SKILL.md";
export const EVIDENCE_FILE = "EVIDENCE.md";
export const WHY_ARCHIVED_FILE = "WHY-ARCHIVED.md";
export const SCRIPT_FILE = "scripts/run.sh";
export const FORGE_FOLDER = "forge";

export function draftPath(name: string): string {
  return `drafts/${name}.md`;
}

/** As deep as a draft, so the links of its evidence hold. */
export function archivedDraftPath(name: string): string {
  return `archive/${name}.md`;
}

/** Files that come with a draft, such as an imported skill's scripts, lie in a folder beside it. */
export function attachmentsFolder(pathOfDraft: string): string {
  return pathOfDraft.replace(/\.\w+$/, ".files");
}

export function skillFolder(name: string): string {
  return `skills/${name}`;
}

export function archivedSkillFolder(name: string): string {
  return `archive/${name}`;
}

/** How the path of a decision's note begins, so that the notes sort by time. */
export function decisionPrefix(time: number): string {
  const instant = new Date(time).toISOString();
  return `decisions/${instant.slice(0, 7)}/${instant.replace(/[:.Z]/g, "")}`;
}

/** A file's name without its folder and ending. */
export function stem(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1).replace(/\.\w+$/, "");
}

/** The link from one note to another. */
export function linkBetween(from: string, to: string): string {
  return "../".repeat(from.split("/").length - 1) + to;
}
