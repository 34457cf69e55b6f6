// A handbook is edited like a notes file, so a harmless change through its link needs no approval.

import { type Commit, write } from "../../../vault-schema/change.ts";
import type { Skill } from "../../../vault-schema/contents.ts";
import { parseNote } from "../../../vault-schema/note.ts";
import { parseSkill } from "../../../vault-schema/skill.ts";
import { decisionCommit } from "../../curator/changes/decision.ts";
import { risksInText } from "../../curator/risks.ts";
import { withRecipeRisks } from "../../drafting/recipes.ts";
import { damageOf } from "../../handbook/faults.ts";
import { mergeHandbooks } from "../../handbook/merge.ts";
import { HANDBOOK_CATEGORY } from "../../handbook/read.ts";
import { withoutAsides } from "../../text/asides.ts";
import { withAsidesOf } from "../../text/restore-asides.ts";
import type { Vault } from "../../vault/vault.ts";

/** All but the description, since the others say where it applies and what a host allows it. */
function settingsOf({ path, text }: Skill): string {
  const note = parseNote(path, text);
  return JSON.stringify([...note.spans.keys()].filter((key) => key !== "description").map((key) => note.data[key]));
}

/** Nothing if the change clashes, damages it or adds a risk. An agent can write through a link too, so that waits. */
export async function takeHandbookEdit(
  vault: Vault,
  skill: Skill,
  base: string,
  saved: string,
): Promise<Commit | undefined> {
  const merged = mergeHandbooks({ base, ours: withoutAsides(skill.text), theirs: saved });
  if (merged === undefined) return undefined;
  const edited = parseSkill(skill.folder, { skill: withAsidesOf(skill.text, merged) });
  if (damageOf({ skill: edited }) || settingsOf(edited) !== settingsOf(skill)) return undefined;
  const passages = edited.passages.filter(({ markdown }) => !skill.passages.some((old) => old.markdown === markdown));
  const added = { ...edited, category: HANDBOOK_CATEGORY, passages };
  const { skills } = await withRecipeRisks(vault, { drafts: [], skills: [added], archive: [], unreadable: [] });
  if (skills.flatMap(risksInText).length > 0) return undefined;
  const grounds = { by: "person", reason: "you edited it through its link", now: Date.now() } as const;
  return decisionCommit("edit", skill, grounds, [write(skill.path, edited.text)]);
}
