// The commits that changed a skill's text, each with a way back that would work now.

import type { Skill } from "../../vault-schema/contents.ts";
import { SKILL_FILE, skillFolder } from "../../vault-schema/layout.ts";
import { UserError } from "../../vault-schema/user-error.ts";
import { pathWord, shellQuote } from "../agents/own-command.ts";
import { planUndo } from "../deciding/undo.ts";
import { dateText } from "../text/dates.ts";
import { readBlobs } from "../vault/git.ts";
import { readLog, shortId } from "../vault/log.ts";
import type { Command, SkillChange } from "./page.ts";
import { diffLines } from "./prose/diff.ts";
import { commandFor, type Snapshot } from "./snapshot.ts";

const MOST_CHANGES = 8;

function undoing(snapshot: Snapshot, commit: string): SkillChange["rollBack"] {
  try {
    planUndo(snapshot.vault, shortId(commit), snapshot.decisions, snapshot.contents);
    return commandFor(snapshot, "Roll back this decision", "undo", shortId(commit));
  } catch (error) {
    if (error instanceof UserError) return `\`undo\` would refuse: ${error.message}.`;
    throw error;
  }
}

/** A commit that is no decision may have changed other notes too, so only this file is put back. */
function restoring({ vault }: Snapshot, { path }: Skill, source: string): Command {
  return {
    label: "Roll back to the text before it",
    text: `git -C ${pathWord(vault.dir)} restore --source=${source} ${shellQuote(path)}`,
  };
}

/** Newest first. */
export function readSkillChanges(snapshot: Snapshot, skill: Skill): SkillChange[] {
  const { dir } = snapshot.vault;
  const path = `${skillFolder(skill.name)}/${SKILL_FILE}`;
  const commits = readLog(dir, { paths: [path], options: [`-${MOST_CHANGES}`, "--no-merges"] });
  const versions = [`HEAD:${path}`, ...commits.flatMap(({ id }) => [`${id}^:${path}`, `${id}:${path}`])];
  const [committed = "", ...texts] = readBlobs(dir, versions).map((blob) => blob?.toString() ?? "");
  const unsettled = skill.archived || committed === "" ? [] : diffLines(committed, skill.text);

  function wayBack(commit: string, before: string): SkillChange["rollBack"] {
    const decision = snapshot.decisions.find((one) => one.commit === commit);
    if (decision?.undone) return "It has been undone.";
    // `undo` commits an edit first, which may then be in its way.
    if (decision && unsettled.length > 0) return "Roll back the edit that is not committed yet first.";
    if (decision) return undoing(snapshot, commit);
    if (skill.archived) return "Restore the skill first.";
    if (before === "") return "There is no text before it to go back to.";
    return before === skill.text
      ? "The text is as it was before it."
      : restoring(snapshot, skill, `${shortId(commit)}~1`);
  }
  const changes = commits.map(({ id, at, subject }, index) => {
    const [before = "", after = ""] = texts.slice(2 * index);
    return {
      when: `${dateText(at)} · ${shortId(id)}`,
      subject,
      diff: diffLines(before, after),
      rollBack: wayBack(id, before),
    };
  });
  const edit = {
    when: "not committed yet",
    subject: "Your edit",
    diff: unsettled,
    rollBack: restoring(snapshot, skill, "HEAD"),
  };
  return unsettled.length > 0 ? [edit, ...changes] : changes;
}
