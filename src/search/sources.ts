// What is searched of each kind of note.
import type { Draft, Skill } from "../../vault-schema/contents.ts";
import type { LedgerEntry } from "../../vault-schema/episode.ts";
import type { SearchNote } from "./note.ts";

function distinctLines(lines: (string | undefined)[]): string {
  return [...new Set(lines.filter(Boolean))].join("\n");
}

export function entryNote(entry: LedgerEntry): SearchNote {
  const { path, title, project, started, ended, turns, answer, highlights, branch } = entry;
  const text = distinctLines([
    ...turns.flatMap(({ command, prompt, request }) => [command && `/${command}`, prompt, request]),
    ...turns.flatMap(({ steps }) =>
      steps.flatMap(({ text, description, args = {}, errors = [] }) => [
        text,
        description,
        Object.values(args).join(" ").trim(),
        ...errors,
      ]),
    ),
    answer,
    ...highlights.map(({ text }) => text),
    branch,
  ]);
  return { path, kind: "ledger", projects: [project], at: started, ended, title, text };
}

/** Code spans lose their backticks, and prose its escapes. */
function plainText(markdown: string): string {
  return markdown.replace(/^\s*```.*$|(`+)(.+?)\1|\\([!-/:-@[-`{-~])/gm, "$2$3").trim();
}

/** Evidence is left out: the ledger entries that it names are found by themselves. `lastSeen` dates a draft by it. */
export function lessonNote(lesson: Draft | Skill, lastSeen: Map<string, string>): SearchNote {
  const { path, kind, projects, title, name, description, passages, archived } = lesson;
  const at =
    (lesson.kind === "draft" ? (lastSeen.get(path) ?? lesson.updatedAt ?? lesson.generatedAt) : lesson.promotedAt) ??
    "";
  const own = passages.filter(({ role }) => role !== "evidence").map(({ markdown }) => plainText(markdown));
  const isArchived = archived !== undefined || (lesson.kind === "skill" && lesson.tier === "archived");
  const text = distinctLines([description, ...own]);
  return { path, kind, projects, at, title, name, text, ...(isArchived && { archived: true }) };
}
