// What git's log tells of the skills: each text that a SKILL.md has had, and the decisions that were reverted.
import { timestamp } from "../../vault-schema/time.ts";
import { readKeyed, writeKeyed } from "./cache.ts";
import { COMMITTER, tryGit } from "./git.ts";
import { hasRepository, type Vault } from "./vault.ts";

export interface SkillRevision {
  /** The skill's folder name at the time. */
  name: string;
  blob: string;
  at: string;
  byPerson: boolean;
  /** The first word of the commit's subject, which for a decision is its action. */
  action: string;
  /** There was no skill of this name just before. */
  isAdded: boolean;
}

/** Empty for a vault with no commit, or without that path. */
function ask(vault: Vault, args: string[]): string {
  const result = hasRepository(vault) ? tryGit(vault.dir, args) : undefined;
  return result?.ok ? result.stdout.toString() : "";
}

/** The log is walked again only after a commit to `folder`. Its tree would not tell, since a revert puts that back. */
function whileUnchanged<T>(vault: Vault, name: string, folder: string, derive: () => T): T {
  const key = ask(vault, ["rev-list", "-1", "HEAD", "--", folder]);
  return readKeyed<T>(vault, name, key) ?? writeKeyed(vault, name, key, derive());
}

function parseRevisions(record: string): SkillRevision[] {
  const [seconds, committer, subject = "", decider = "", raw = ""] = record.split("\x02");
  const isTheirs = /^(?:edit|undo):|^Revert /.test(subject) || decider.trim() === "person";
  const commit = { at: timestamp(Number(seconds) * 1000), byPerson: committer !== COMMITTER.name || isTheirs };
  const [action = ""] = subject.split(/[: ]/, 1);
  const files = raw.matchAll(/ (?!0{40})(\w{40,64}) ([A-Z]+)\0skills\/([^/\0]+)\/SKILL\.md\0/g);
  return [...files].map(([, blob = "", status, name = ""]) => ({
    name,
    blob,
    action,
    isAdded: status === "A",
    ...commit,
  }));
}

/** Oldest first. */
export function readSkillRevisions(vault: Vault): SkillRevision[] {
  return whileUnchanged(vault, "skill-log", "skills", () => {
    const format = "--format=%x01%ct%x02%cn%x02%s%x02%(trailers:key=Decided-By,valueonly)%x02";
    const options = ["--reverse", "--date-order", "-c", "--raw", "--no-abbrev", "--no-renames", "-z"];
    return ask(vault, ["log", format, ...options, "HEAD", "--", "skills"])
      .split("\x01")
      .slice(1)
      .flatMap(parseRevisions);
  });
}

/** The path and action of each decision that the curator has ever committed, whether or not its note is still there. */
export function readCuratorsDecisions(vault: Vault): { path: string; action: string }[] {
  return whileUnchanged(vault, "curators-decisions", "decisions", () => {
    const options = [
      "--grep=^Decided-By: curator$",
      "--format=%x01%s",
      "--name-only",
      "--diff-filter=A",
      "--no-renames",
    ];
    const log = ask(vault, ["log", ...options, "HEAD", "--", "decisions"]);
    return [...log.matchAll(/(\w+): .*\s+(decisions\/.*)/g)].map(([, action = "", path = ""]) => ({ path, action }));
  });
}

/** The names of the skills that the last commit holds. */
export function committedSkills(vault: Vault): string[] {
  return ask(vault, ["ls-tree", "-d", "-z", "--name-only", "HEAD:skills"]).split("\0").filter(Boolean);
}
