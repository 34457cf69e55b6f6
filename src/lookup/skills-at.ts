// The skills at a path that a person gives: one file, one skill's folder, or any folder above skills.
import { existsSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { UserError } from "../../vault-schema/user-error.ts";
import { entriesAt } from "../hosts/disk.ts";

/** A marketplace keeps skills at `plugins/<plugin>/skills/<name>`. */
const DEEPEST = 6;
const SKIPPED = /^(?:\.git|node_modules)$/;

function skillFilesIn(folder: string, depth: number): string[] {
  const entries = entriesAt(folder).sort((a, b) => (a.name < b.name ? -1 : 1));
  const own = entries.find(({ name }) => name.toLowerCase() === "skill.md");
  if (own) return [join(folder, own.name)];
  return entries.flatMap((entry) => {
    if (depth === DEEPEST || entry.isFile() || SKIPPED.test(entry.name)) return [];
    // A link is followed to a skill, and no further.
    return skillFilesIn(join(folder, entry.name), entry.isSymbolicLink() ? DEEPEST : depth + 1);
  });
}

/** A skill in a project's `.claude/skills` or the like is for that project. */
export function projectAround(file: string): string | undefined {
  const root = /^(.+)[\\/]\.\w+[\\/]skills[\\/]/.exec(file)?.[1];
  return root === homedir() ? undefined : root;
}

export function skillFilesAt(path: string): string[] {
  if (!existsSync(path)) throw new UserError(`${path} does not exist`);
  const files = statSync(path).isDirectory() ? skillFilesIn(resolve(path), 0) : [resolve(path)];
  if (files.length === 0) throw new UserError(`there is no SKILL.md in or under ${path}`);
  return files;
}
