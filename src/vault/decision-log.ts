// Decisions as git has them. A reverted decision has lost its note, and only here is it still to be found.
import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Commit } from "../../vault-schema/change.ts";
import type { Decision } from "../../vault-schema/contents.ts";
import { readDecisions } from "./contents.ts";
import { git, readBlobs, resolveCommit } from "./git.ts";
import { type NoteSource, readNotes } from "./note-cache.ts";
import { hasRepository, type Vault } from "./vault.ts";

export interface LoggedDecision extends Decision {
  commit: string;
  /** Taken back, by `undo` or by `git revert`. */
  undone: boolean;
  /** The paths whose change, made by hand in the commits before, it records. */
  byHand: string[];
}

/** Marks a decision as the record of what a person did to these files, so that undoing it undoes that too. */
export function byHand(commit: Commit, ...paths: string[]): Commit {
  return { ...commit, body: [commit.body, ...[...new Set(paths)].map((path) => `By-Hand: ${path}`)].join("\n") };
}

function listDecisionCommits(dir: string): { commit: string; path: string; blob: string; byHand: string[] }[] {
  const format = "--format=%x01%H%x02%(trailers:key=By-Hand,valueonly)%x02";
  const options = ["--reverse", "--raw", "--no-abbrev", "--no-renames", "--diff-filter=A", "--full-history", "-z"];
  const seen = new Set<string>();
  return git(dir, ["log", format, ...options, "--grep=^Decided-By: ", "HEAD", "--", "decisions"])
    .split("\x01")
    .flatMap((record) => {
      const [commit = "", paths = "", raw = ""] = record.split("\x02");
      // Undoing an undo adds an older note again, beside its own.
      const [, blob = "", path] =
        [...raw.matchAll(/ (\w+) A\0([^\0]+)\0/g)].find(([, , one = ""]) => !seen.has(one)) ?? [];
      if (!path) return [];
      seen.add(path);
      return { commit, path, blob, byHand: paths.split("\n").filter(Boolean) };
    });
}

/** Newest first. */
export async function readDecisionLog(vault: Vault): Promise<LoggedDecision[]> {
  if (!hasRepository(vault) || !resolveCommit(vault.dir, "HEAD")) return [];
  const commits = listDecisionCommits(vault.dir);
  const gone = commits.filter(({ path }) => !existsSync(join(vault.dir, path)));
  const sources = gone.map(
    ({ path, blob }): NoteSource<Decision> => ({
      paths: [blob],
      async parse() {
        const { parseDecision } = await import("../../vault-schema/decision.ts");
        return parseDecision(path, String(readBlobs(vault.dir, [blob])[0]));
      },
    }),
  );
  const undone = (await readNotes(vault, "undone", sources)).values;
  const notes = new Map([...(await readDecisions(vault)), ...undone].map((note) => [note.path, note]));
  return commits.toReversed().flatMap(({ commit, path, byHand }) => {
    const note = notes.get(path);
    return note ? { ...note, commit, byHand, undone: undone.includes(note) } : [];
  });
}

/** The commit that holds the vault as it was before a decision, and before the edit that the decision records. */
export function commitBefore(dir: string, { commit, byHand }: LoggedDecision): string {
  if (byHand.length === 0) return `${commit}^`;
  const env = { GIT_LITERAL_PATHSPECS: "1" };
  const edit = git(dir, ["rev-list", "-1", `${commit}^`, "--", ...byHand], { env }).trim();
  return `${edit || commit}^`;
}
