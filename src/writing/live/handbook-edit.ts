// Taking lines out of a handbook through its link, or moving them, needs no approval.

import { type Commit, write } from "../../../vault-schema/change.ts";
import type { Skill } from "../../../vault-schema/contents.ts";
import { parseNote } from "../../../vault-schema/note.ts";
import { parseSkill } from "../../../vault-schema/skill.ts";
import { decisionCommit } from "../../curator/changes/decision.ts";
import { damageOf } from "../../handbook/faults.ts";
import { mergeHandbooks } from "../../handbook/merge.ts";
import { withoutAsides } from "../../text/asides.ts";
import { withAsidesOf } from "../../text/restore-asides.ts";

function frontMatterOf({ path, text }: Skill): string {
  return JSON.stringify(parseNote(path, text).data);
}

/** What agents are told, without the way in which an editor has set it out. */
function wordedLines({ text }: Skill): string[] {
  return withoutAsides(text)
    .split("\n")
    .flatMap((line) => line.replace(/^\s*[-*+] +/, "").trim() || []);
}

/** Nothing if the change clashes, damages it or adds words. An agent can write through a link too, so that waits. */
export function takeHandbookEdit(skill: Skill, base: string, saved: string): Commit | undefined {
  const merged = mergeHandbooks({ base, ours: withoutAsides(skill.text), theirs: saved });
  if (merged === undefined) return undefined;
  const edited = parseSkill(skill.folder, { skill: withAsidesOf(skill.text, merged) });
  if (damageOf({ skill: edited }) || frontMatterOf(edited) !== frontMatterOf(skill)) return undefined;
  const known = new Set(wordedLines(skill));
  if (!wordedLines(edited).every((line) => known.has(line))) return undefined;
  const grounds = { by: "person", reason: "you edited it through its link", now: Date.now() } as const;
  return decisionCommit("edit", skill, grounds, [write(skill.path, edited.text)]);
}
