// What it means when a person renames or moves a draft's file.
import { type Change, type Commit, move, remove, write } from "../../../vault-schema/change.ts";
import type { Draft } from "../../../vault-schema/contents.ts";
import type { Fields } from "../../../vault-schema/front-matter.ts";
import { attachmentsFolder, draftPath, stem } from "../../../vault-schema/layout.ts";
import { slugify } from "../../../vault-schema/names.ts";
import { parseNote } from "../../../vault-schema/note.ts";
import { editNote } from "../../../vault-schema/note-edit.ts";
import { archiveFields, moveDraft, RESTORED, revivalFields, reviveDraft } from "../../curator/changes/archive.ts";
import type { Grounds } from "../../curator/changes/decision.ts";
import { listFiles } from "../../vault/files.ts";
import { recorded, type Settling } from "./settling.ts";

/** A person moves the note, and not the folder of files beside it. */
function filesLeftBehind(from: string, to: string, { dir }: Settling): Change[] {
  const [old, folder] = [attachmentsFolder(from), attachmentsFolder(to)];
  return old !== folder && listFiles(dir, old, { hidden: true }).length > 0 ? [move(old, folder)] : [];
}

/** A name typed in the note wins over the file's. The id is written down, since it may have come from the old name. */
function identity(was: Draft, now: Draft): { name: string; fields: Fields } {
  const isFileRenamed = stem(now.path) !== stem(was.path) && now.name === was.name;
  const name = (isFileRenamed && slugify(stem(now.path))) || now.name;
  const isSame = name === was.name && now.id === was.id;
  return { name, fields: isSame ? {} : { ...(name !== now.name && { name }), id: was.id } };
}

export function draftMoved(was: Draft, now: Draft, settling: Settling): Commit[] {
  const { name, fields } = identity(was, now);
  const moved = {
    lesson: { ...now, name, id: was.id },
    paths: [was.path, now.path].flatMap((path) => [path, attachmentsFolder(path)]),
  };
  const withFields = (more: Fields): Change[] => [
    ...moveDraft(now, now.path, { ...fields, ...more }),
    ...filesLeftBehind(was.path, now.path, settling),
  ];
  if (now.archived && !was.archived) {
    const changes = (grounds: Grounds): Change[] =>
      withFields({ status: "rejected", ...archiveFields("rejected", grounds) });
    return recorded({ ...moved, action: "archive", reason: "you moved it to the archive", changes }, settling);
  }
  if (was.archived && !now.archived) {
    const changes = (): Change[] => withFields({ ...revivalFields(now, settling.now), ...wish(was, now) });
    return recorded({ ...moved, action: "restore", reason: "you moved it out of the archive", changes }, settling);
  }
  if (Object.keys(fields).length === 0) {
    return [
      {
        kind: "settle",
        summary: `keep the files of ${name} beside it`,
        changes: filesLeftBehind(was.path, now.path, settling),
      },
    ];
  }
  const reason = `you renamed it from ${was.name}`;
  return recorded({ ...moved, action: "rename", reason, changes: () => withFields({}) }, settling);
}

/** A draft that leaves the archive waits, unless the person approved it on the way. */
function wish(was: Draft, now: Draft): Fields {
  return now.status === "approved" && was.status !== "approved" ? { status: "approved" } : RESTORED;
}

/** In `drafts/` the curator reads the status. In the archive, taking back `rejected` asks for the draft again. */
export function draftEdited(was: Draft, now: Draft, settling: Settling): Commit[] {
  if (!now.archived || now.status === was.status || now.status === "rejected") return [];
  const changes = (): Change[] => reviveDraft(now, settling.now, settling.places, wish(was, now));
  const reason = `you set its status to ${now.status}`;
  return recorded({ action: "restore", lesson: now, reason, paths: [now.path], changes }, settling);
}

/**
 * A draft that lies under `skills/` goes back as approved and is then promoted as any other is, so that it becomes a
 * valid skill and its promotion can be reverted.
 */
export function draftAmongSkills(draft: Draft, from: string | undefined, settling: Settling): Commit[] {
  const to = draftPath(settling.places("drafts", draft.name));
  const fields = { ...revivalFields(draft, settling.now), updated_at: draft.updatedAt, status: "approved" };
  settling.approved.push(to);
  const changes = [
    remove(draft.path),
    write(to, editNote(parseNote(draft.path, draft.text), fields)),
    ...(from ? filesLeftBehind(from, to, settling) : []),
  ];
  return [{ kind: "settle", summary: `take ${draft.name} as approved`, changes }];
}
