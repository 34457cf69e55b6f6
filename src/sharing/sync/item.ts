// A draft or skill with its files, which move, win and lose together.
import { posix } from "node:path";
import type { Draft, Skill } from "../../../vault-schema/contents.ts";
import { parseDraft, reseal } from "../../../vault-schema/draft.ts";
import { attachmentsFolder, EVIDENCE_FILE, SKILL_FILE, WHY_ARCHIVED_FILE } from "../../../vault-schema/layout.ts";
import { parseNote } from "../../../vault-schema/note.ts";
import { editNote } from "../../../vault-schema/note-edit.ts";
import { isDraftNote, isSkillNote } from "../../../vault-schema/note-paths.ts";
import { parseSkill } from "../../../vault-schema/skill.ts";
import { ifReadable } from "../../../vault-schema/user-error.ts";
import { fileOf, isSameFile, type Tree, type TreeFile, textOf } from "../../vault/trees.ts";
import { isSameTree } from "./sides.ts";

/** What Wellworn writes into a skill's folder about it. */
export const RECORDS = [EVIDENCE_FILE, WHY_ARCHIVED_FILE];

export interface Item {
  /** Of its note. */
  path: string;
  note: TreeFile;
  /** By path in its folder. */
  files: Tree;
}

export interface ReadItem extends Item {
  lesson: Draft | Skill;
}

/** The path of the note that a file would belong to. */
export function ownerOf(path: string): string | undefined {
  const folder = /^(?:skills|archive)\/[^/]+(?<!\.files)\//.exec(path)?.[0];
  if (folder) return folder + SKILL_FILE;
  const note = path.replace(/\.files\/.*/s, ".md");
  return isDraftNote(note) ? note : undefined;
}

export function folderOf(path: string): string {
  return isSkillNote(path) ? posix.dirname(path) : attachmentsFolder(path);
}

/** `tree` holds the note, loaded, and its files. Nothing if there is no note, or it cannot be read. */
export function readItem(path: string, tree: Tree): ReadItem | undefined {
  const [note, folder] = [tree.get(path), folderOf(path)];
  const others = [...tree].filter(([other]) => other !== path);
  const files: Tree = new Map(others.map(([other, file]) => [other.slice(folder.length + 1), file]));
  const [evidence, whyArchived] = RECORDS.map((name) => (files.has(name) ? textOf(files.get(name)) : undefined));
  const lesson = ifReadable(() =>
    isSkillNote(path)
      ? parseSkill(folder, { skill: textOf(note), evidence, whyArchived })
      : parseDraft(path, textOf(note)),
  );
  return note && lesson && { path, note, files, lesson };
}

export function filesOfItem({ path, note, files }: Item): [string, TreeFile][] {
  return [[path, note], ...[...files].map(([name, file]): [string, TreeFile] => [`${folderOf(path)}/${name}`, file])];
}

/** Its scripts and the like. */
export function ownFiles(item: Item | undefined): Tree {
  return new Map([...(item?.files ?? [])].filter(([name]) => !RECORDS.includes(name)));
}

export function isSameItem(a: Item | undefined, b: Item | undefined): boolean {
  return a?.path === b?.path && isSameFile(a?.note, b?.note) && isSameTree(a?.files, b?.files);
}

/** In the archive only the path changes, as when the curator puts it there. */
export function renamed(item: Item, name: string): Item {
  const isSkill = isSkillNote(item.path);
  const path = item.path.replace(isSkill ? /[^/]+(?=\/SKILL\.md$)/ : /[^/]+(?=\.md$)/, name);
  if (path.startsWith("archive/")) return { ...item, path };
  const text = textOf(item.note);
  const edited = editNote(parseNote(path, text), { name, ...(!isSkill && { id: parseDraft(path, text).id }) });
  return { ...item, path, note: fileOf(isSkill ? edited : reseal(path, text, edited)) };
}
