// What it means when a person edits, renames, moves or deletes a skill.

import { posix } from "node:path";
import { type Change, type Commit, move, remove, write } from "../../../vault-schema/change.ts";
import type { Draft, Skill } from "../../../vault-schema/contents.ts";
import {
  archivedSkillFolder,
  attachmentsFolder,
  draftPath,
  EVIDENCE_FILE,
  SCRIPT_FILE,
  SKILL_FILE,
} from "../../../vault-schema/layout.ts";
import { slugify } from "../../../vault-schema/names.ts";
import { parseNote } from "../../../vault-schema/note.ts";
import { specBreaches } from "../../../vault-schema/skill-spec.ts";
import { faultText } from "../../../vault-schema/user-error.ts";
import { archiveSkill, placeSkill, statedName, undecided, whyArchived } from "../../curator/changes/archive.ts";
import type { Grounds } from "../../curator/changes/decision.ts";
import { draftTextOf } from "../../curator/changes/demotion.ts";
import { type Followed, followSteps } from "../../curator/changes/derived.ts";
import { describeRisk, risksOf } from "../../curator/risks.ts";
import { listFiles } from "../../vault/files.ts";
import { localPaths } from "../../vault/local-record.ts";
import { committedText, filesAt } from "../../vault/revisions.ts";
import { recorded, type Settling } from "./settling.ts";

/** What an edit did that its author may not have meant. */
export function cautionsAbout(was: Skill | undefined, now: Skill, name = now.name): string[] {
  const note = parseNote(now.path, now.text);
  const known = new Set(
    was && risksOf({ ...was, files: now.files, hasOwnScript: now.hasOwnScript }).map(({ reason }) => reason),
  );
  const breaches = specBreaches({ ...note, lead: "", data: { ...note.data, name } }, name);
  return [
    ...breaches.map((breach) => `it is not a valid skill: ${breach}`),
    ...risksOf(now).flatMap((risk) => (known.has(risk.reason) ? [] : `it adds a risk: ${describeRisk(risk)}`)),
  ];
}

/** Gives the skill its name, after what follows from new steps. A script that a revert brought back with them stays. */
function settled(
  was: Skill | undefined,
  now: Skill,
  name: string | undefined,
  settling: Settling,
): Omit<Followed, "text"> {
  const placed = (text: string): Change[] => (name === undefined ? [] : placeSkill({ ...now, text }, name));
  if (!was || settling.withheld.some(({ path }) => path === now.path)) return { changes: placed(now.text), notes: [] };
  const hadScript = committedText(settling.dir, settling.base, `${was.folder}/${SCRIPT_FILE}`) !== undefined;
  const { text, changes, notes } = followSteps(was, hadScript ? now : { ...now, hasOwnScript: true });
  return {
    changes: [...(text === now.text ? [] : [write(now.path, text)]), ...changes, ...placed(text)],
    notes,
  };
}

/** A skill has its status under `metadata`, and a person may as well write it where a draft has it. */
export function isRejected(lesson: Draft | Skill): boolean {
  if (lesson.kind === "draft") return lesson.status === "rejected";
  const stated = [lesson.metadata.status, parseNote(lesson.path, lesson.text).data.status];
  return stated.some((status) => String(status).trim().toLowerCase() === "rejected");
}

export function skillEdited(was: Skill | undefined, now: Skill, settling: Settling): Commit[] {
  if (was && isRejected(now) && !isRejected(was)) {
    const changes = (grounds: Grounds): Change[] => archiveSkill(now, "rejected", grounds, settling.places);
    return recorded(
      { action: "archive", lesson: now, reason: "you dismissed it", paths: [now.folder], changes },
      settling,
    );
  }
  const typed = statedName(now);
  const isRenamed = was !== undefined && typed !== statedName(was) && typed !== now.name;
  // A skill's name and its folder's must agree, so the one that the person changed takes the other with it.
  const name = isRenamed ? settling.places("skills", typed) : now.name;
  const what = isRenamed ? `you renamed it from ${now.name}` : was ? "you edited it" : "you added or mended it by hand";
  const { changes, notes } = settled(was, now, isRenamed ? name : undefined, settling);
  return recorded(
    {
      action: isRenamed ? "rename" : "edit",
      lesson: { ...now, name },
      reason: [what, ...notes, ...cautionsAbout(was, now, name)].join("; "),
      paths: [now.folder],
      changes: () => changes,
    },
    settling,
  );
}

/** An edit that broke a skill is logged as well, so that `undo` mends it. A deleted skill is kept in the archive. */
export function skillLost(was: Skill, settling: Settling): Commit[] {
  const { dir, base, contents, places } = settling;
  const lost = { lesson: was, paths: [was.folder] };
  const fault = contents.unreadable.find(({ path }) => path.startsWith(`${was.folder}/`));
  if (fault) {
    const reason = `you edited it; it cannot be read now: ${faultText(fault)}`;
    return recorded({ ...lost, action: "edit", reason, changes: () => [] }, settling);
  }
  const folder = archivedSkillFolder(places("archive", was.name));
  const moved = (path: string): string => folder + path.slice(was.folder.length);
  const changes = (grounds: Grounds): Change[] => [
    ...filesAt(dir, base, [was.folder]).map((file) => ({ ...file, path: moved(file.path) })),
    ...filesAt(dir, "HEAD", [was.folder]).map(({ path }) => move(path, moved(path))),
    whyArchived(was.name, folder, "rejected", grounds),
  ];
  return recorded({ ...lost, action: "archive", reason: "you deleted it", changes }, settling);
}

export function skillMoved(was: Skill, now: Skill, settling: Settling): Commit[] {
  const paths = [was.folder, now.folder];
  if (now.archived) {
    if (was.archived) return [];
    const changes = (grounds: Grounds): Change[] => [whyArchived(was.name, now.folder, "rejected", grounds)];
    return recorded(
      { action: "archive", lesson: was, reason: "you moved it to the archive", paths, changes },
      settling,
    );
  }
  const slug = slugify(now.name) || was.name;
  const name = slug === now.name || slug === now.name.toLowerCase() ? slug : settling.places("skills", slug);
  const [action, what] = was.archived
    ? ["restore", "you moved it out of the archive"]
    : ["rename", `you renamed it from ${was.name}`];
  const { changes, notes } = settled(was, now, name, settling);
  const reason = [what, ...notes].join("; ");
  return recorded({ action, lesson: { ...now, name }, reason, paths, changes: () => changes }, settling);
}

/** `now` is the skill's own file, alone or in its folder, or else its draft, back from a revert under another subject. */
export function skillAmongDrafts(was: Skill, now: Draft, settling: Settling): Commit[] {
  const { dir, base, places } = settling;
  const isInFolder = now.path.endsWith(`/${SKILL_FILE}`) && now.path !== `drafts/${SKILL_FILE}`;
  if (!isInFolder && was.ours && !parseNote(now.path, now.text).spans.has("metadata")) {
    return [
      {
        kind: "settle",
        summary: `${now.name} is undecided again`,
        changes: [write(now.path, undecided(now.path, now.text))],
      },
    ];
  }
  const folder = isInFolder ? posix.dirname(now.path) : was.folder;
  const ownPlace = [folder, now.path].some((path) => [draftPath(was.name), `drafts/${was.name}`].includes(path));
  const name = ownPlace ? was.name : places("drafts", was.name);
  const own = [now.path, `${folder}/${EVIDENCE_FILE}`];
  const others = listFiles(dir, folder, { without: localPaths({ dir }) }).filter((path) => !own.includes(path));
  const evidence = committedText(dir, base, `${was.folder}/${EVIDENCE_FILE}`);
  const fields = { name, hold: "you moved it back from the skills" };
  const changes = (): Change[] => [
    ...own.map(remove),
    ...others.map((path) => move(path, attachmentsFolder(draftPath(name)) + path.slice(folder.length))),
    write(draftPath(name), draftTextOf(was, parseNote(now.path, now.text), evidence, fields)),
  ];
  const paths = [was.folder, folder, now.path];
  return recorded(
    { action: "demote", lesson: was, reason: "you moved it back to the drafts", paths, changes },
    settling,
  );
}
