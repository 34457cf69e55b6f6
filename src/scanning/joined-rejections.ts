// Drafts of two projects are two drafts. Once the projects are one, a rejection in either holds for both.
import type { Draft, Skill } from "../../vault-schema/contents.ts";
import type { Renames } from "../capture/refiling.ts";
import { archiveCommit } from "../curator/changes/archive.ts";
import { matchFindings } from "../curator/matching.ts";
import { freePlaces, type Places } from "../curator/places.ts";
import { standingOf } from "../curator/standing.ts";
import { readDeletedDrafts } from "../drafting/deleted-drafts.ts";
import { readContents } from "../vault/contents.ts";
import type { Writer } from "../vault/writer.ts";
import type { Notice } from "./notice.ts";

type Note = Draft | Skill;

function areApart({ projects: own }: Note, { projects: other }: Note): boolean {
  return own.length > 0 && other.length > 0 && !own.some((project) => other.includes(project));
}

/** A draft that merely lapsed would come back with the joined evidence. */
function mayBeOffered(note: Note): boolean {
  if (note.archived) return note.kind === "draft" && standingOf(note) === "lapsed";
  return note.kind === "skill" || (!note.revises && note.status !== "rejected");
}

/** It commits before the projects are joined, so a run that is killed in between loses no rejection. */
export async function upholdRejections({ vault, commit }: Writer, renames: Renames): Promise<Notice[]> {
  const contents = await readContents(vault);
  const notes = [...contents.skills, ...contents.drafts, ...contents.archive];
  const cleared = await readDeletedDrafts(vault, contents);
  const rejected = [...notes, ...cleared].filter((note) => standingOf(note) === "rejected");
  const joined = (note: Note): Note => ({ ...note, projects: note.projects.map((name) => renames.get(name) ?? name) });
  const beaten = notes.filter(mayBeOffered).flatMap((note) => {
    const rivals = rejected.filter((rival) => areApart(note, rival) && !areApart(joined(note), joined(rival)));
    const [rival] = matchFindings([{ ...joined(note), signature: note.pattern }], rivals.map(joined)).values();
    return rival ? { note, reason: `you dismissed it as ${rival.name}, before its projects were joined` } : [];
  });
  const [free, now] = [freePlaces(contents), Date.now()];
  commit(
    beaten.map(({ note, reason }, index) => {
      const places: Places = note.archived ? () => note.name : free;
      return archiveCommit(note, "rejected", { by: "person", reason, now: now + index }, places);
    }),
  );
  return beaten.flatMap(({ note, reason }) =>
    note.kind === "skill" ? { kind: "overruled", path: note.path, reason } : [],
  );
}
