// A revision replaces its skill's whole text. So whatever changes in the skill while it waits is carried into it, or
// approving it would undo that change.
import { type Commit, write } from "../../../vault-schema/change.ts";
import type { Contents, Draft, Skill } from "../../../vault-schema/contents.ts";
import { readEvidence } from "../../../vault-schema/evidence.ts";
import { type Note, parseNote } from "../../../vault-schema/note.ts";
import { editNote } from "../../../vault-schema/note-edit.ts";
import { ifReadable } from "../../../vault-schema/user-error.ts";
import { filesOf } from "../../authoring/file-path.ts";
import { archiveCommit } from "../../curator/changes/archive.ts";
import { withoutSectionsOf } from "../../curator/changes/sections.ts";
import { freePlaces, type Places } from "../../curator/places.ts";
import { mergeLines } from "../../text/merge-lines.ts";
import { mapSides } from "../../text/sides.ts";
import { git, readBlobs } from "../../vault/git.ts";
import type { Writer } from "../../vault/writer.ts";

const FOLLOW = "follow:";

/** The commit at which the draft last agreed with its skill: when it was made, or last brought up to date. */
function baseOf(dir: string, { path }: Draft): string | undefined {
  const log = git(dir, ["log", "--format=%x00%H %s", "--name-status", "--no-renames", "--", `:(literal)${path}`]);
  const isBase = (commit: string): boolean =>
    commit.startsWith(FOLLOW, commit.indexOf(" ") + 1) || /^A\t/m.test(commit);
  return log.split("\0").find(isBase)?.split(" ")[0];
}

/** The draft's text with the skill's change in it. Nothing if both changed the same place. */
function carried(draft: Note, was: Note, now: Note): string | undefined {
  const notes = { base: was, ours: draft, theirs: now };
  const description = mergeLines(mapSides(notes, ({ data }) => String(data.description)))?.trimEnd();
  // The draft's evidence ends it, and is no change to the skill's last lines.
  const end = readEvidence(withoutSectionsOf(was, draft))?.start;
  const own = mapSides(notes, (note) => note.source.slice(note.bodyStart, note === draft ? end : undefined));
  const text = mergeLines(own)?.trimEnd();
  if (description === undefined || text === undefined) return undefined;
  const body = { start: draft.bodyStart, end: end ?? draft.source.length, text: text + (end ? "\n\n" : "\n") };
  return editNote(draft, description === draft.data.description ? {} : { description }, [body]);
}

function follow(dir: string, draft: Draft, skill: Skill, places: Places): Commit[] {
  const base = baseOf(dir, draft);
  const [old] = base ? readBlobs(dir, [`${base}:${skill.path}`]) : [];
  const was = old && ifReadable(() => parseNote(skill.path, String(old)));
  if (!base || !was) return [];
  const changed = git(dir, ["diff", "--name-only", "--no-renames", "-z", base, "HEAD", "--", skill.folder]).split("\0");
  const own = [...filesOf({ draft }).keys(), ...draft.removes].map((file) => `${skill.folder}/${file}`);
  const text = carried(parseNote(draft.path, draft.text), was, parseNote(skill.path, skill.text));
  if (text === undefined || own.some((path) => changed.includes(path))) {
    const reason = `${skill.name} has changed in the same place since this was drafted`;
    const grounds = { by: "curator", reason, now: Date.now() } as const;
    return [archiveCommit(draft, "superseded", grounds, places)];
  }
  if (text.trimEnd() === draft.text.trimEnd()) return [];
  return [
    { subject: `${FOLLOW} carry a change of ${skill.name} into its revision`, changes: [write(draft.path, text)] },
  ];
}

export function followRevised({ vault, commit, withheld }: Writer, revisions: Draft[], contents: Contents): void {
  const places = freePlaces(contents);
  for (const draft of revisions) {
    const skill = contents.skills.find(({ name }) => name === draft.revises);
    // A secret that is kept out of git must not get there by way of the other file.
    const isWithheld = withheld.some(({ path }) => path === draft.path || path === skill?.path);
    if (skill && !isWithheld) commit(follow(vault.dir, draft, skill, places));
  }
}
