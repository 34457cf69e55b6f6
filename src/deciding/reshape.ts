// A person's changes to one draft or skill. Each is one decision, and one commit.

import { type Change, write } from "../../vault-schema/change.ts";
import { type Contents, type Draft, type Lesson, minedScript, type Skill } from "../../vault-schema/contents.ts";
import { parseDraft, projectNames } from "../../vault-schema/draft.ts";
import { slugify } from "../../vault-schema/names.ts";
import { filesFolder } from "../../vault-schema/skill-file-path.ts";
import { UserError } from "../../vault-schema/user-error.ts";
import { answered } from "../curator/changes/answers.ts";
import {
  archiveLesson,
  placeSkill,
  RESTORED,
  reviveDraft,
  statedName,
  whyArchived,
} from "../curator/changes/archive.ts";
import type { Grounds } from "../curator/changes/decision.ts";
import { asProvisional } from "../curator/changes/derived.ts";
import { joinLessons } from "../curator/changes/join.ts";
import { withFields } from "../curator/changes/lesson-fields.ts";
import { renameLesson } from "../curator/changes/rename.ts";
import { splitLesson } from "../curator/changes/split.ts";
import { freePlaces } from "../curator/places.ts";
import { withLineChanges } from "../handbook/merge.ts";
import { handbooksIn, isHandbook, itemsIn, projectOfHandbook } from "../handbook/read.ts";
import { findAmong, findLesson, findLive, findSkillFirst } from "../lookup/find-lesson.ts";
import { checkProjects } from "../lookup/which-project.ts";
import { redact } from "../redact/redact.ts";
import { changeFromDisk } from "../vault/commit.ts";
import { readDecisions } from "../vault/contents.ts";
import type { Vault } from "../vault/vault.ts";
import { type Decided, decide } from "./decide.ts";
import { findLine, placeLine, rescoped, wasLine } from "./lines.ts";

function newName(typed: string, contents: Contents): string {
  const name = slugify(typed);
  if (!name) throw new UserError(`${JSON.stringify(typed)} is no name: it needs letters or digits`, 2);
  const places = freePlaces(contents);
  const isStated = contents.drafts.some((draft) => draft.name === name);
  if (isStated || places("drafts", name) !== name || places("skills", name) !== name) {
    throw new UserError(`there is a draft or skill named ${name} already`);
  }
  return name;
}

/** Its name and its project are how a handbook is found, and each of its lines has a note of its own. */
function notHandbook<T extends Lesson>(lesson: T, done: string): T {
  if (!isHandbook(lesson)) return lesson;
  throw new UserError(`${lesson.name} is a handbook, and cannot be ${done}; edit its lines, or scope one by its name`);
}

/** Of several in the archive under one name, the last to arrive. */
export function restore(vault: Vault, name: string): Promise<Decided> {
  return decide(vault, "restore", async (contents) => {
    if (findLine(name, contents)) throw new UserError(`${name} is a line of its handbook already`);
    const latestFirst = contents.archive.toSorted((a, b) => (b.archived?.at ?? "").localeCompare(a.archived?.at ?? ""));
    const isArchived = latestFirst.some((lesson) => lesson.name === slugify(name));
    const find = isArchived ? findLesson : findAmong;
    const lesson = find(name, latestFirst, "archived draft or skill", contents);
    const places = freePlaces(contents);
    if (lesson.kind === "draft" && wasLine(lesson, await readDecisions(vault)))
      return placeLine(lesson, contents, { action: "restore", reason: "you restored it to its handbook" });
    const heir =
      isHandbook(lesson) && handbooksIn(contents).find(({ project }) => project === projectOfHandbook(lesson));
    if (heir && lesson.kind === "skill") {
      const text = withLineChanges(heir.skill.text, [], itemsIn(lesson));
      const changes = [
        write(heir.skill.path, text),
        whyArchived(lesson.name, lesson.folder, "merged", {
          by: "curator",
          reason: `its lines are in ${heir.skill.name}`,
          now: Date.now(),
        }),
      ];
      return { lesson: heir.skill, reason: "you restored its earlier lines", changes };
    }
    if (lesson.kind === "draft") {
      const changes = reviveDraft(lesson, Date.now(), places, RESTORED);
      const restored = { ...lesson, name: freePlaces(contents)("drafts", lesson.name) };
      return { lesson: restored, reason: "you restored it, and it waits for you among the drafts", changes };
    }
    const free = places("skills", statedName(lesson));
    return {
      lesson: { ...lesson, name: free },
      reason: "you restored it as a skill",
      changes: placeSkill(lesson, free),
    };
  });
}

export function rename(vault: Vault, from: string, to: string): Promise<Decided> {
  return decide(vault, "rename", (contents) => {
    const lesson = notHandbook(findSkillFirst(from, contents), "renamed");
    const name = newName(to, contents);
    const reason = `you renamed it from ${lesson.name}`;
    return { lesson: { ...lesson, name }, reason, changes: renameLesson(lesson, name, contents) };
  });
}

/** With no projects, it applies everywhere. */
export function scope(vault: Vault, name: string, typed: string[]): Promise<Decided> {
  return decide(vault, "scope", async (contents) => {
    const line = findLine(name, contents);
    const lesson = line ?? notHandbook(findSkillFirst(name, contents), "scoped");
    const projects = projectNames(typed.flatMap((one) => one.split(",")).filter((one) => one.trim()));
    await checkProjects(vault, projects, contents);
    const where = projects.join(", ") || "every project";
    if (String(projects.toSorted()) === String(lesson.projects.toSorted())) {
      throw new UserError(`${lesson.name} applies to ${where} already`);
    }
    const reason = `you made it apply to ${where}`;
    const moved = lesson.kind === "draft" && lesson.handbook ? rescoped(lesson, projects) : undefined;
    if (line && moved) return placeLine(moved, contents, { action: "scope", reason, from: line });
    const changes = [write(lesson.path, moved?.text ?? withFields(lesson, { project: projects.join(", ") }))];
    const touched = { ...lesson, projects: [...new Set([...lesson.projects, ...projects])] };
    return { lesson: touched, reason, changes };
  });
}

/** The person's no to the offer of a line for every project, so that it is not made again. */
export function keepInProject(vault: Vault, note: Draft): Promise<Decided> {
  return decide(vault, "scope", () => ({ lesson: note, reason: `you kept it to ${note.projects[0]}`, changes: [] }));
}

export function split(
  vault: Vault,
  name: string,
  options: { at: number; name?: string; description?: string },
): Promise<Decided> {
  return decide(vault, "split", (contents) => {
    const found = notHandbook(findLive(name, contents), "split");
    const lesson = found.kind === "draft" ? answered(found) : found;
    const second = newName(options.name ?? freePlaces(contents)("drafts", `${lesson.name}-2`), contents);
    const description = options.description && redact(options.description);
    const changes = splitLesson(lesson, { at: options.at, name: second, description, now: Date.now() });
    const written = changes.find((change) => change.kind === "write" && change.path !== lesson.path);
    if (written?.kind === "write") parseDraft(written.path, String(written.content));
    return { lesson, reason: `you moved its steps from ${options.at} on to the draft ${second}`, changes };
  });
}

/** The merged text may name them. A mined script ran the old steps, and stays behind. */
function copyFiles(dir: string, source: Draft | Skill, target: Draft | Skill): Change[] {
  return source.files.flatMap((path) => {
    const inner = path.slice(filesFolder(source).length + 1);
    if (path === minedScript(source)) return [];
    const to = `${filesFolder(target)}/${inner}`;
    if (target.files.includes(to))
      throw new UserError(`${source.name} and ${target.name} both have ${inner}; rename one`);
    return { ...changeFromDisk(dir, path), path: to };
  });
}

/** `into` gains what `name` adds, and its projects. `name` goes to the archive, whole. */
export function merge(vault: Vault, name: string, into: string): Promise<Decided> {
  return decide(vault, "merge", (contents) => {
    const [source, target] = [findLive(name, contents), findLive(into, contents)];
    for (const lesson of [source, target]) notHandbook(lesson, "merged");
    if (source === target) throw new UserError(`${source.name} cannot be merged into itself`, 2);
    const joined = joinLessons(source.kind === "draft" ? answered(source) : source, target);
    const values: Record<string, string> = {};
    for (const [key, list] of [
      ["project", "projects"],
      ["requires", "requires"],
    ] as const) {
      const all = [...new Set([...target[list], ...source[list]])];
      if (target[list].length > 0 && all.length > target[list].length) values[key] = all.join(", ");
    }
    const text = withFields({ ...target, text: joined.text }, values);
    const places = freePlaces(contents);
    const changes = (grounds: Grounds): Change[] => [
      write(target.path, joined.hasNewSteps ? asProvisional(target, text) : text),
      ...joined.changes,
      ...copyFiles(vault.dir, source, target),
      ...archiveLesson(source, "merged", grounds, places),
    ];
    return { lesson: source, reason: `you merged it into ${target.name}`, changes };
  });
}
