// Each text that a SKILL.md has had, from git's log.

import { readKeyed, writeKeyed } from "./cache.ts";
import { tryGit } from "./git.ts";
import { readLogSummary } from "./history.ts";
import { type LoggedCommit, readLog } from "./log.ts";
import { hasRepository, type Vault } from "./vault.ts";

export interface SkillRevision {
  /** The skill's folder name at the time. */
  name: string;
  blob: string;
  at: string;
  byPerson: boolean;
  /** Of the commit. For a decision, its action. */
  kind: string;
  /** There was no skill of this name just before. */
  isAdded: boolean;
}

function revisionsIn({ at, byPerson, kind, files }: LoggedCommit): SkillRevision[] {
  return files.flatMap(({ path, status, after }) => {
    const name = /^skills\/([^/]+)\/SKILL\.md$/.exec(path)?.[1];
    const isDeleted = /^0+$/.test(after);
    return name && !isDeleted ? { name, blob: after, at, byPerson, kind, isAdded: status === "A" } : [];
  });
}

/** Oldest first. Git would go through a commit for every turn that was ever recorded, so the answer is kept. */
export function readSkillRevisions(vault: Vault): SkillRevision[] {
  const { skillsAt } = readLogSummary(vault);
  if (!skillsAt) return [];
  const query = { paths: ["skills"], options: ["--reverse", "--date-order", "-c"] };
  return (
    readKeyed<SkillRevision[]>(vault, "skill-revisions", skillsAt) ??
    writeKeyed(vault, "skill-revisions", skillsAt, readLog(vault.dir, query).flatMap(revisionsIn))
  );
}

/** The names of the skills that the last commit holds. */
export function committedSkills(vault: Vault): string[] {
  if (!hasRepository(vault)) return [];
  const { stdout } = tryGit(vault.dir, ["ls-tree", "-d", "-z", "--name-only", "HEAD:skills"]);
  return stdout.toString().split("\0").filter(Boolean);
}
