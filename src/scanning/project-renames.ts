// When two projects turn out to be one, drafts, skills, decisions and forges follow their entries in the same commit.

import { type Change, write } from "../../vault-schema/change.ts";
import { reseal } from "../../vault-schema/draft.ts";
import { EVIDENCE_FILE } from "../../vault-schema/layout.ts";
import { projectField } from "../../vault-schema/mined-draft.ts";
import { parseNote } from "../../vault-schema/note.ts";
import { editNote } from "../../vault-schema/note-edit.ts";
import type { Renames } from "../capture/record.ts";
import { isHandbook } from "../handbook/read.ts";
import { readContents, readDecisions } from "../vault/contents.ts";
import { readText } from "../vault/files.ts";
import { readForgeRecords } from "../vault/forge-records.ts";
import type { Writer } from "../vault/writer.ts";
import { followHandbooks } from "./joined-handbooks.ts";
import { upholdRejections } from "./joined-rejections.ts";
import type { Notice } from "./notice.ts";

function relink(text: string, renames: Renames): string {
  return text.replace(/(?<=\]\((?:\.\.\/)+ledger\/)[^/]+/g, (project) => renames.get(project) ?? project);
}

/** `notices` gains the skills that a rejection in the other project has beaten. */
export async function followRenames(writer: Writer, renames: Renames, notices: Notice[]): Promise<Change[]> {
  notices.push(...(await upholdRejections(writer, renames)));
  const { vault } = writer;
  const contents = await readContents(vault);
  const { drafts, archive } = contents;
  const skills = contents.skills.filter((skill) => !isHandbook(skill));
  const forges = (await readForgeRecords(vault)).map((record) => ({ ...record, projects: record.project }));
  const notes = [...drafts, ...skills, ...archive, ...(await readDecisions(vault)), ...forges];
  const followed = notes.flatMap((subject) => {
    const { path } = subject;
    if (!subject.projects.some((project) => renames.has(project))) return [];
    const projects = [...new Set(subject.projects.map((project) => renames.get(project) ?? project))];
    const text = readText(vault.dir, path) ?? "";
    const note = parseNote(path, relink(text, renames));
    if (!("kind" in subject) || subject.kind !== "skill")
      return write(path, reseal(path, text, editNote(note, { project: projectField(projects) })));
    const evidence = readText(vault.dir, subject.folder, EVIDENCE_FILE);
    return [
      write(path, editNote(note, { metadata: { ...subject.metadata, project: projects.join(", ") } })),
      ...(evidence ? [write(`${subject.folder}/${EVIDENCE_FILE}`, relink(evidence, renames))] : []),
    ];
  });
  return [...followed, ...followHandbooks(contents, renames)];
}
