// A person's changes to one draft or skill. Each is one decision, and one commit.
import { type Change, write } from "../../../vault-schema/change.ts";
import type { Contents, Draft, Skill } from "../../../vault-schema/contents.ts";
import { parseDraft, projectNames } from "../../../vault-schema/draft.ts";
import { slugify } from "../../../vault-schema/names.ts";
import { UserError } from "../../../vault-schema/user-error.ts";
import { filesFolder } from "../../authoring/file-path.ts";
import { answered } from "../../curator/changes/answers.ts";
import { archiveGuide, placeSkill, RESTORED, reviveDraft, statedName } from "../../curator/changes/archive.ts";
import type { Grounds } from "../../curator/changes/decision.ts";
import { asProvisional, minedScript } from "../../curator/changes/derived.ts";
import { withFields } from "../../curator/changes/guide-fields.ts";
import { joinGuides } from "../../curator/changes/join.ts";
import { renameGuide } from "../../curator/changes/rename.ts";
import { splitGuide } from "../../curator/changes/split.ts";
import { freePlaces } from "../../curator/places.ts";
import { redact } from "../../redact/redact.ts";
import { changeFromDisk } from "../../vault/commit.ts";
import type { Vault } from "../../vault/vault.ts";
import { findAmong, findGuide, findLive, findSkillFirst } from "../find/find-guide.ts";
import { checkProjects } from "../find/which-project.ts";
import { type Decided, decide } from "./decide.ts";

function newName(typed: string, contents: Contents): string {
  const name = slugify(typed);
  if (!name)
    throw new UserError(`${JSON.stringify(typed)} is no name: hosts take Latin letters, digits and hyphens`, 2);
  const places = freePlaces(contents);
  const isStated = contents.drafts.some((draft) => draft.name === name);
  if (isStated || places("drafts", name) !== name || places("skills", name) !== name) {
    throw new UserError(`there is a draft or skill named ${name} already`);
  }
  return name;
}

/** Of several in the archive under one name, the last to arrive. */
export function restore(vault: Vault, name: string): Promise<Decided> {
  return decide(vault, "restore", (contents) => {
    const latestFirst = contents.archive.toSorted((a, b) => (b.archived?.at ?? "").localeCompare(a.archived?.at ?? ""));
    const isArchived = latestFirst.some((guide) => guide.name === slugify(name));
    const find = isArchived ? findGuide : findAmong;
    const guide = find(name, latestFirst, "archived draft or skill", contents);
    const places = freePlaces(contents);
    if (guide.kind === "draft") {
      const changes = reviveDraft(guide, Date.now(), places, RESTORED);
      const restored = { ...guide, name: freePlaces(contents)("drafts", guide.name) };
      return { guide: restored, reason: "you restored it, and it waits for you among the drafts", changes };
    }
    const free = places("skills", statedName(guide));
    return { guide: { ...guide, name: free }, reason: "you restored it as a skill", changes: placeSkill(guide, free) };
  });
}

export function rename(vault: Vault, from: string, to: string): Promise<Decided> {
  return decide(vault, "rename", (contents) => {
    const guide = findSkillFirst(from, contents);
    const name = newName(to, contents);
    const reason = `you renamed it from ${guide.name}`;
    return { guide: { ...guide, name }, reason, changes: renameGuide(guide, name, contents) };
  });
}

/** With no projects, it applies everywhere. */
export function scope(vault: Vault, name: string, typed: string[]): Promise<Decided> {
  return decide(vault, "scope", async (contents) => {
    const guide = findSkillFirst(name, contents);
    const projects = projectNames(typed.flatMap((one) => one.split(",")).filter((one) => one.trim()));
    await checkProjects(vault, projects, contents);
    const where = projects.join(", ") || "every project";
    if (String(projects.toSorted()) === String(guide.projects.toSorted())) {
      throw new UserError(`${guide.name} applies to ${where} already`);
    }
    const changes = [write(guide.path, withFields(guide, { project: projects.join(", ") }))];
    const touched = { ...guide, projects: [...new Set([...guide.projects, ...projects])] };
    return { guide: touched, reason: `you made it apply to ${where}`, changes };
  });
}

export function split(
  vault: Vault,
  name: string,
  options: { at: number; name?: string; description?: string },
): Promise<Decided> {
  return decide(vault, "split", (contents) => {
    const found = findLive(name, contents);
    const guide = found.kind === "draft" ? answered(found) : found;
    const second = newName(options.name ?? freePlaces(contents)("drafts", `${guide.name}-2`), contents);
    const description = options.description && redact(options.description);
    const changes = splitGuide(guide, { at: options.at, name: second, description, now: Date.now() });
    const written = changes.find((change) => change.kind === "write" && change.path !== guide.path);
    if (written?.kind === "write") parseDraft(written.path, String(written.content));
    return { guide, reason: `you moved its steps from ${options.at} on to the draft ${second}`, changes };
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
    if (source === target) throw new UserError(`${source.name} cannot be merged into itself`, 2);
    const joined = joinGuides(source.kind === "draft" ? answered(source) : source, target);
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
      ...archiveGuide(source, "merged", grounds, places),
    ];
    return { guide: source, reason: `you merged it into ${target.name}`, changes };
  });
}
