// When projects are joined or split, drafts, skills, decisions and forges follow their entries in the same commit.

import { type Change, write } from "../../vault-schema/change.ts";
import type { Lesson } from "../../vault-schema/contents.ts";
import { reseal } from "../../vault-schema/draft.ts";
import { EVIDENCE_FILE } from "../../vault-schema/layout.ts";
import { ledgerId } from "../../vault-schema/ledger-entry.ts";
import { projectField } from "../../vault-schema/mined-draft.ts";
import { parseNote } from "../../vault-schema/note.ts";
import { editNote } from "../../vault-schema/note-edit.ts";
import { unique } from "../../vault-schema/tally.ts";
import { tally } from "../capture/projects/facts.ts";
import type { Refiling } from "../capture/refiling.ts";
import { isHandbook } from "../handbook/read.ts";
import { readContents, readDecisions } from "../vault/contents.ts";
import { readText } from "../vault/files.ts";
import { readForgeRecords } from "../vault/forge-records.ts";
import type { Writer } from "../vault/writer.ts";
import { followHandbooks } from "./joined-handbooks.ts";
import { upholdRejections } from "./joined-rejections.ts";
import type { Notice } from "./notice.ts";

function relink(text: string, { renames, projects }: Refiling): string {
  return text.replace(/(?<=\]\((?:\.\.\/)+)ledger\/([^/]+)(\/[^)\s]*)/g, (path, project: string, rest: string) => {
    return `ledger/${projects.get(ledgerId(path) ?? "") ?? renames.get(project) ?? project}${rest}`;
  });
}

/** After a split, a note goes where its evidence went, the most first. One that has none holds in every part. */
function projectsAfter({ projects, runs }: Pick<Lesson, "projects" | "runs">, refiling: Refiling): string[] {
  const after = projects.flatMap((project) => {
    const heirs = refiling.splits.get(project);
    if (!heirs) return refiling.renames.get(project) ?? project;
    const own = runs.filter(({ path }) => path.startsWith(`ledger/${project}/`));
    const shown = own.flatMap(({ path }) => refiling.projects.get(ledgerId(path) ?? "") ?? []);
    const went = tally(shown.map((name) => [name, 1])).map(([name]) => name);
    // One stray session does not spread a note to the project that it leaves for.
    const kept = went.filter((name, rank) => rank === 0 || heirs.includes(name));
    return kept.length > 0 ? kept : heirs;
  });
  return unique(after);
}

/** `notices` gains the skills that a rejection in the other project has beaten. */
export async function followProjects(writer: Writer, refiling: Refiling, notices: Notice[]): Promise<Change[]> {
  const { renames, splits } = refiling;
  notices.push(...(await upholdRejections(writer, renames)));
  const { vault } = writer;
  const contents = await readContents(vault);
  const { drafts, archive } = contents;
  const skills = contents.skills.filter((skill) => !isHandbook(skill));
  const forges = (await readForgeRecords(vault)).map((record) => ({ ...record, projects: record.project }));
  const notes = [...drafts, ...skills, ...archive, ...(await readDecisions(vault)), ...forges];
  const lessons = new Map([...archive, ...drafts, ...skills].map((lesson) => [lesson.id, lesson]));
  const followed = notes.flatMap((subject) => {
    const { path } = subject;
    if (!subject.projects.some((project) => renames.has(project) || splits.has(project))) return [];
    const runs = "runs" in subject ? subject.runs : (lessons.get(subject.id ?? "")?.runs ?? []);
    const projects = projectsAfter({ projects: subject.projects, runs }, refiling);
    const text = readText(vault.dir, path) ?? "";
    const note = parseNote(path, relink(text, refiling));
    if (!("kind" in subject) || subject.kind !== "skill")
      return write(path, reseal(path, text, editNote(note, { project: projectField(projects) })));
    const evidence = readText(vault.dir, subject.folder, EVIDENCE_FILE);
    return [
      write(path, editNote(note, { metadata: { ...subject.metadata, project: projects.join(", ") } })),
      ...(evidence ? [write(`${subject.folder}/${EVIDENCE_FILE}`, relink(evidence, refiling))] : []),
    ];
  });
  return [...followed, ...followHandbooks(contents, refiling, (note) => projectsAfter(note, refiling))];
}
