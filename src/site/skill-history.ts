// The commits that changed a skill's text.

import { SKILL_FILE, skillFolder } from "../../vault-schema/layout.ts";
import { pathWord, shellQuote } from "../agents/own-command.ts";
import { readBlobs } from "../vault/git.ts";
import { readLog, shortId } from "../vault/log.ts";
import type { SkillChange } from "./page.ts";
import { diffLines } from "./prose/diff.ts";
import { commandFor, type Snapshot } from "./snapshot.ts";

const MOST_CHANGES = 8;

/** Newest first. */
export function readSkillChanges(snapshot: Snapshot, name: string): SkillChange[] {
  const { dir } = snapshot.vault;
  const path = `${skillFolder(name)}/${SKILL_FILE}`;
  const commits = readLog(dir, { paths: [path], options: [`-${MOST_CHANGES}`, "--no-merges"] });
  const texts = readBlobs(
    dir,
    commits.flatMap(({ id }) => [`${id}^:${path}`, `${id}:${path}`]),
  ).map((blob) => blob?.toString() ?? "");
  return commits.map(({ id, at, subject, decision }, index) => ({
    commit: shortId(id),
    at,
    subject,
    diff: diffLines(texts[2 * index] ?? "", texts[2 * index + 1] ?? ""),
    // Any other commit may have changed other notes too, so only this file is put back.
    rollBack: decision
      ? commandFor(snapshot, "Roll back this decision", "undo", shortId(id))
      : {
          label: "Roll back to the text before it",
          text: `git -C ${pathWord(dir)} restore --source=${shortId(id)}~1 ${shellQuote(path)}`,
        },
  }));
}
