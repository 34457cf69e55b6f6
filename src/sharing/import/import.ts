// Skills from elsewhere come into the vault as drafts that wait for a person.

import { existsSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { memoize } from "es-toolkit/function";
import type { Draft, Skill } from "../../../vault-schema/contents.ts";
import { parseFrontMatter } from "../../../vault-schema/note.ts";
import { UserError } from "../../../vault-schema/user-error.ts";
import { projectAround, skillFilesAt } from "../../lookup/skills-at.ts";
import { readContents } from "../../vault/contents.ts";
import { errorCode, ifPresent } from "../../vault/files.ts";
import { isWithin } from "../../vault/is-within.ts";
import { COPY_MARK } from "../../vault/live.ts";
import { expandHome, type Vault } from "../../vault/vault.ts";
import { changeVault } from "../../writing/change-vault.ts";
import { skillInFile, skillInFolder } from "./folder.ts";
import type { Found } from "./found.ts";
import { contentHash, readIncoming } from "./incoming.ts";
import { packedFilesOf } from "./inspect.ts";
import { type Arrival, type Placed, planImport } from "./plan.ts";

export interface Imported extends Pick<Found, "source" | "folder"> {
  outcome: Placed["outcome"];
  lesson: Draft | Skill;
  /** The name that it gave itself, which differs from the lesson's where that was taken. */
  ownName: string;
  leftOut: string[];
}

export interface Import {
  imported: Imported[];
  refused: { source: string; reason: string }[];
  /** The parts of a plugin that are not skills. */
  passedOver: string[];
}

const PLUGIN_PARTS = ["commands", "agents", "hooks", ".mcp.json"];

async function findAt(path: string): Promise<Found[]> {
  const files = skillFilesAt(path);
  const stats = statSync(path);
  if (stats.isDirectory()) return files.map(skillInFolder);
  if (!stats.isFile()) throw new UserError(`${path} is neither a folder nor a file`);
  if (!/\.(?:md|markdown)$/i.test(path)) return (await import("./archive.ts")).skillsInArchive(path);
  // Only a folder that goes by the skill's name is the skill's own.
  const alone = skillInFile(path);
  const name = await readIncoming(alone).then((skill) => skill.name, String);
  return [/^skill\.md$/i.test(basename(path)) && name === basename(dirname(path)) ? skillInFolder(path) : alone];
}

function isOurs({ dir }: Vault, { folder }: Found): boolean {
  const vault = ifPresent(() => realpathSync(dir));
  if (!folder || !vault) return false;
  return isWithin(realpathSync(folder), vault) || existsSync(join(folder, COPY_MARK));
}

/** A skill from a project's own `.claude/skills` or the like stays that project's. */
function projectsFinder(vault: Vault): (found: Found) => Promise<string[]> {
  const at = memoize(async (root: string) => (await import("../../lookup/project-at.ts")).projectsAt(vault, [root]));
  return async ({ folder }) => {
    const root = folder && projectAround(folder);
    const [project] = root && existsSync(join(root, ".git")) ? await at(root) : [];
    return project ? [project] : [];
  };
}

/** A bad path or archive stops it all, and a bad skill only itself. `projects` is the scope, if the person gave one. */
export async function importSkills(vault: Vault, given: string[], projects?: string[]): Promise<Import> {
  const paths = [...new Set(given.map((path) => resolve(expandHome(path))))];
  const found: Found[] = [];
  for (const path of paths) found.push(...(await findAt(path)).filter((one) => !isOurs(vault, one)));
  const [arrivals, refused]: [(Arrival & Found)[], Import["refused"]] = [[], []];
  const projectsOf = projectsFinder(vault);
  for (const one of found) {
    try {
      const skill = await readIncoming(one);
      arrivals.push({ ...one, skill, projects: projects ?? (await projectsOf(one)) });
    } catch (error) {
      if (!(error instanceof UserError) && !errorCode(error)) throw error;
      refused.push({ source: one.source, reason: (error as Error).message });
    }
  }
  const passedOver = paths
    .filter((path) => existsSync(join(path, ".claude-plugin")))
    .flatMap((path) => PLUGIN_PARTS.map((part) => join(path, part)).filter(existsSync));
  if (arrivals.length === 0) return { imported: [], refused, passedOver };

  const hashOf = (lesson: Draft | Skill): string =>
    contentHash(parseFrontMatter(lesson.path, lesson.text), lesson.text, packedFilesOf(vault, lesson));
  const imported = await changeVault(vault, async ({ commit }) => {
    const plan = planImport(arrivals, { contents: await readContents(vault), hashOf, now: Date.now() });
    commit(plan.flatMap((placed) => placed.commit ?? []));
    const { drafts, skills, archive } = await readContents(vault);
    const lessons = new Map([...drafts, ...skills, ...archive].map((lesson) => [lesson.path, lesson]));
    return plan.map(({ outcome, path }, index): Imported => {
      const { source, folder, skill } = arrivals[index] as Arrival & Found;
      return {
        source,
        folder,
        outcome,
        lesson: lessons.get(path) as Draft | Skill,
        ownName: skill.name,
        leftOut: skill.leftOut,
      };
    });
  });
  return { imported, refused, passedOver };
}
