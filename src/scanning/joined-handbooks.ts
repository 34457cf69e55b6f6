// A handbook follows its project's new name, and the handbooks of two projects that are joined become one.
import { type Change, move, write } from "../../vault-schema/change.ts";
import type { Contents } from "../../vault-schema/contents.ts";
import { SKILL_FILE, skillFolder } from "../../vault-schema/layout.ts";
import { parseNote } from "../../vault-schema/note.ts";
import { editNote } from "../../vault-schema/note-edit.ts";
import { groupBy } from "../../vault-schema/tally.ts";
import type { Renames } from "../capture/record.ts";
import { archiveSkill } from "../curator/changes/archive.ts";
import { freePlaces, type Places } from "../curator/places.ts";
import { withLineChanges } from "../handbook/merge.ts";
import { type Handbook, handbookName, handbooksIn } from "../handbook/read.ts";
import { emptyHandbook } from "../handbook/text.ts";

/** The title and the description follow too, where they are still as they were made. */
function retitled({ skill, project: old }: Handbook, name: string, project: string): string {
  const [was, is] = [emptyHandbook(name, old), emptyHandbook(name, project)].map((text) => parseNote(skill.path, text));
  const note = parseNote(skill.path, skill.text.replace(`# ${was?.title}`, `# ${is?.title}`));
  const description = skill.description === was?.data.description ? String(is?.data.description) : skill.description;
  return editNote(note, { name, description, metadata: { ...skill.metadata, project } });
}

function joined(project: string, handbooks: Handbook[], places: Places): Change[] {
  const kept = handbooks.find((one) => one.project === project) ?? (handbooks[0] as Handbook);
  const { skill } = kept;
  const isRenamed = kept.project !== project && skill.name === handbookName(kept.project);
  const name = isRenamed ? places("skills", handbookName(project)) : skill.name;
  const others = handbooks.filter((one) => one !== kept);
  const own = kept.project === project ? skill.text : retitled(kept, name, project);
  const text = others.reduce((all, { lines }) => withLineChanges(all, [], lines), own);
  const grounds = {
    by: "curator",
    reason: `its project was joined, and its lines are in ${name}`,
    now: Date.now(),
  } as const;
  return [
    ...(name === skill.name ? [] : [move(skill.folder, skillFolder(name))]),
    write(`${skillFolder(name)}/${SKILL_FILE}`, text),
    ...others.flatMap((other) => archiveSkill(other.skill, "merged", grounds, places)),
  ];
}

export function followHandbooks(contents: Contents, renames: Renames): Change[] {
  const places = freePlaces(contents);
  const scoped = handbooksIn(contents).filter(({ project }) => project !== undefined);
  return [...groupBy(scoped, ({ project = "" }) => renames.get(project) ?? project)].flatMap(([project, handbooks]) =>
    handbooks.some((one) => one.project !== project) ? joined(project, handbooks, places) : [],
  );
}
