// A handbook follows its project's new name. Those of two projects that are joined become one, and the lines of a
// project that is split go where their evidence went.
import { type Change, move, write } from "../../vault-schema/change.ts";
import type { Contents, Draft } from "../../vault-schema/contents.ts";
import { SKILL_FILE, skillFolder } from "../../vault-schema/layout.ts";
import { parseNote } from "../../vault-schema/note.ts";
import { editNote } from "../../vault-schema/note-edit.ts";
import { addTo, groupBy } from "../../vault-schema/tally.ts";
import type { Refiling } from "../capture/refiling.ts";
import { archiveSkill } from "../curator/changes/archive.ts";
import { isCuratorsOwn } from "../curator/lines/room.ts";
import { freePlaces, type Places } from "../curator/places.ts";
import { withLineChanges } from "../handbook/merge.ts";
import { type Handbook, type HandbookLine, handbookName, handbooksIn } from "../handbook/read.ts";
import { emptyHandbook } from "../handbook/text.ts";

/** The title and the description follow too, where they are still as they were made. */
function retitled({ skill, project: old }: Handbook, name: string, project: string): string {
  const [was, is] = [emptyHandbook(name, old), emptyHandbook(name, project)].map((text) => parseNote(skill.path, text));
  const note = parseNote(skill.path, skill.text.replace(`# ${was?.title}`, `# ${is?.title}`));
  const description = skill.description === was?.data.description ? String(is?.data.description) : skill.description;
  return editNote(note, { name, description, metadata: { ...skill.metadata, project } });
}

function joined(project: string, handbooks: Handbook[], arrivals: HandbookLine[], places: Places): Change[] {
  const kept = handbooks.find((one) => one.project === project) ?? (handbooks[0] as Handbook);
  const { skill } = kept;
  const isRenamed = kept.project !== project && skill.name === handbookName(kept.project);
  const name = isRenamed ? places("skills", handbookName(project)) : skill.name;
  const others = handbooks.filter((one) => one !== kept);
  const own = kept.project === project ? skill.text : retitled(kept, name, project);
  const added = [...others.map(({ lines }) => lines), arrivals];
  const text = added.reduce((all, lines) => withLineChanges(all, [], lines), own);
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

/** A line that the person wrote holds in every part. Mining brings one of the curator's to any other part that bears it out. */
function homesOf({ note }: HandbookLine, heirs: string[], projectsAfter: (note: Draft) => string[]): string[] {
  return note ? projectsAfter(note).slice(0, isCuratorsOwn(note) ? 1 : undefined) : heirs;
}

export function followHandbooks(
  contents: Contents,
  { renames, splits }: Refiling,
  projectsAfter: (note: Draft) => string[],
): Change[] {
  const places = freePlaces(contents);
  const arrivals = new Map<string, HandbookLine[]>();
  const scoped = handbooksIn(contents).filter(({ project }) => project !== undefined);
  const remaining = scoped.map((handbook) => {
    const { skill, lines, project = "" } = handbook;
    const heirs = splits.get(project);
    if (!heirs) return handbook;
    const staying = lines.filter((line) => {
      const homes = homesOf(line, heirs, projectsAfter);
      for (const home of homes) if (home !== heirs[0]) addTo(arrivals, home, line);
      return homes.includes(heirs[0] as string);
    });
    return { project, lines: staying, skill: { ...skill, text: withLineChanges(skill.text, lines, staying) } };
  });
  const byProject = groupBy(remaining, ({ project = "" }) => renames.get(project) ?? project);
  const changed = [...byProject].filter(
    ([project, own]) => arrivals.has(project) || splits.has(project) || own.some((one) => one.project !== project),
  );
  return [
    ...changed.flatMap(([project, own]) => joined(project, own, arrivals.get(project) ?? [], places)),
    ...[...arrivals].flatMap(([project, lines]) => {
      if (byProject.has(project)) return [];
      const name = places("skills", handbookName(project));
      return write(`${skillFolder(name)}/${SKILL_FILE}`, withLineChanges(emptyHandbook(name, project), [], lines));
    }),
  ];
}
