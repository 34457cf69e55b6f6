import type { Contents, Draft, Lesson, Skill } from "../../vault-schema/contents.ts";
import { draftPath, stem } from "../../vault-schema/layout.ts";
import { isAscii, nameForHosts, slugify } from "../../vault-schema/names.ts";
import { faultText, UserError } from "../../vault-schema/user-error.ts";
import { handbookName, liveNotes } from "../handbook/read.ts";
import { unknownName } from "./unknown-name.ts";

/** The first of `among` that goes by this name, id or path. `what` names them in the error, such as "draft". */
export function findLesson<T extends Lesson>(name: string, among: T[], what: string, { unreadable }: Contents): T {
  const slug = slugify(name);
  const found =
    among.find(({ path, id }) => name === id || name === path || name.endsWith(`/${path}`)) ??
    among.find((lesson) => lesson.name === slug) ??
    among.find(({ path }) => stem(path) === name.replace(/\.md$/, "")) ??
    // As an agent knows it, or in a folder that a person named in another normal form.
    among.find((lesson) => !isAscii(lesson.name) && [nameForHosts(lesson.name), slugify(lesson.name)].includes(slug));
  if (found) return found;
  const fault = unreadable.find(({ path }) => path === name || stem(path) === name || path.includes(`/${name}/`));
  throw fault ? new UserError(faultText(fault)) : unknownName(what, name, among);
}

/** Like `findLesson`, but a name that lies elsewhere in the vault is told where. */
export function findAmong<T extends Lesson>(name: string, among: T[], what: string, contents: Contents): T {
  const goesBy = (lesson: Lesson): boolean => lesson.name === slugify(name);
  const isBroken = contents.unreadable.some(({ path }) => path === draftPath(name));
  if (!among.some(goesBy) && !isBroken) {
    if (contents.skills.some(goesBy)) throw new UserError(`${name} is a live skill, not ${articled(what)}`);
    if (contents.drafts.some(goesBy)) throw new UserError(`${name} is a waiting draft, not ${articled(what)}`);
    const line = liveNotes(contents).find(goesBy);
    if (line) throw new UserError(`${name} is a line of ${handbookName(line.projects[0])}, not ${articled(what)}`);
    if (contents.archive.some(goesBy)) throw new UserError(`${name} is in the archive; restore it first`);
  }
  return findLesson(name, among, what, contents);
}

export function findLive(name: string, contents: Contents): Draft | Skill {
  return findAmong(name, [...contents.drafts, ...contents.skills], "draft or skill", contents);
}

/** For what is done to a skill and not to a text: a revision that waits under the skill's name does not stand in for it. */
export function findSkillFirst(name: string, contents: Contents): Draft | Skill {
  const lesson = findLive(name, contents);
  const isNamesake = lesson.kind === "draft" && lesson.revises === slugify(name);
  return (isNamesake && contents.skills.find((skill) => skill.name === lesson.revises)) || lesson;
}

function articled(what: string): string {
  return `${/^[aeiou]/.test(what) ? "an" : "a"} ${what}`;
}
