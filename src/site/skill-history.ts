// The commits that changed a skill's text.
import { SKILL_FILE, skillFolder } from "../../vault-schema/layout.ts";
import { pathWord, shellQuote } from "../agents/own-command.ts";
import { git, readBlobs } from "../vault/git.ts";
import type { SkillChange } from "./page.ts";
import { diffLines } from "./prose/diff.ts";
import { commandFor, type Snapshot } from "./snapshot.ts";

const MOST_CHANGES = 8;

/** Newest first. */
export function readSkillChanges(snapshot: Snapshot, name: string): SkillChange[] {
  const { dir } = snapshot.vault;
  const path = `${skillFolder(name)}/${SKILL_FILE}`;
  const format = "--format=%x01%h%x02%cI%x02%s%x02%(trailers:key=Decided-By,valueonly)";
  const log = git(dir, ["log", `-${MOST_CHANGES}`, "--no-merges", format, "HEAD", "--", `:(literal)${path}`]);
  const commits = log
    .split("\x01")
    .slice(1)
    .map((record) => record.split("\x02"));
  const texts = readBlobs(
    dir,
    commits.flatMap(([commit]) => [`${commit}^:${path}`, `${commit}:${path}`]),
  ).map((blob) => blob?.toString() ?? "");
  return commits.map(([commit = "", at = "", subject = "", decider = ""], index) => ({
    commit,
    at,
    subject,
    diff: diffLines(texts[2 * index] ?? "", texts[2 * index + 1] ?? ""),
    // Any other commit may have changed other notes too, so only this file is put back.
    rollBack: decider.trim()
      ? commandFor(snapshot, "Roll back this decision", "undo", commit)
      : {
          label: "Roll back to the text before it",
          text: `git -C ${pathWord(dir)} restore --source=${commit}~1 ${shellQuote(path)}`,
        },
  }));
}
