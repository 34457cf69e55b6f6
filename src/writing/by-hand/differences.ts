// What became of each draft and skill between a commit and now.

import type { Contents, Draft, Skill } from "../../../vault-schema/contents.ts";
import { parseDraft } from "../../../vault-schema/draft.ts";
import { EVIDENCE_FILE, SKILL_FILE } from "../../../vault-schema/layout.ts";
import { isDraftNote } from "../../../vault-schema/note-paths.ts";
import { parseSkill } from "../../../vault-schema/skill.ts";
import { ifReadable } from "../../../vault-schema/user-error.ts";
import { readBlobs } from "../../vault/git.ts";
import type { Unsettled } from "../../vault/history.ts";
import { changedPaths, committedText } from "../../vault/revisions.ts";

export interface Difference {
  /** Its file or, for a skill, its folder. */
  place: string;
  was: Draft | Skill | undefined;
  now: Draft | Skill | undefined;
}

export function placeOf(lesson: Draft | Skill): string {
  return lesson.kind === "skill" ? lesson.folder : lesson.path;
}

export function draftInBlob(dir: string, path: string, blob: string): Draft | undefined {
  const [content] = readBlobs(dir, [blob]);
  return content && ifReadable(() => parseDraft(path, String(content)));
}

export function skillAt(dir: string, commit: string, folder: string): Skill | undefined {
  const [skill, evidence] = [SKILL_FILE, EVIDENCE_FILE].map((name) => committedText(dir, commit, `${folder}/${name}`));
  return skill === undefined ? undefined : ifReadable(() => parseSkill(folder, { skill, evidence }));
}

/** A file that was moved is one difference, with `was` and `now` in two places. */
export function differencesSince(
  dir: string,
  base: string,
  removed: Unsettled["removed"],
  contents: Contents,
): Difference[] {
  const paths = [...changedPaths(dir, base, "HEAD", ["drafts", "skills", "archive"]), ...Object.keys(removed)];
  const places = paths.flatMap((path) =>
    isDraftNote(path) ? path : (/^(?:skills|archive)\/[^/]+(?<!\.files)(?=\/)/.exec(path)?.[0] ?? []),
  );
  const present = [...contents.drafts, ...contents.skills, ...contents.archive];
  const all = [...new Set(places)].map(
    (place): Difference => ({
      place,
      was: isDraftNote(place)
        ? draftInBlob(dir, place, removed[place] ?? `${base}:${place}`)
        : skillAt(dir, base, place),
      now: present.find((lesson) => placeOf(lesson) === place),
    }),
  );
  // A skill's evidence has the front matter of a draft, and reads as one when its folder is dragged into `drafts/`.
  const arrived = all.filter(({ was, now }) => now && !was && !now.path.endsWith(`/${EVIDENCE_FILE}`));
  const paired = new Set<Difference>();
  for (const gone of all) {
    const { was } = gone;
    if (!was || gone.now || contents.unreadable.some(({ path }) => path === was.path)) continue;
    const free = arrived.filter((one) => !paired.has(one));
    const successor =
      free.find(({ now }) => now?.id === was.id) ?? free.find(({ now }) => now?.description === was.description);
    if (successor) paired.add(successor);
    gone.now = successor?.now;
  }
  return all.filter((difference) => !paired.has(difference));
}
