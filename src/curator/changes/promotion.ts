import { type Change, move, remove, write } from "../../../vault-schema/change.ts";
import type { Draft, Skill } from "../../../vault-schema/contents.ts";
import {
  attachmentsFolder,
  EVIDENCE_FILE,
  SCRIPT_FILE,
  SKILL_FILE,
  skillFolder,
} from "../../../vault-schema/layout.ts";
import { parseSkill } from "../../../vault-schema/skill.ts";
import { followSteps } from "./derived.ts";
import { type Promotion, type SkillText, skillTextOf } from "./skill-text.ts";

/** Changes, and the draft or skill as they leave it. */
export interface Changed<T> {
  changes: Change[];
  result: T;
}

function writeSkill(draft: Draft, folder: string, { skill, script }: SkillText): Change[] {
  return [
    remove(draft.path),
    ...draft.files.map((path) => move(path, folder + path.slice(attachmentsFolder(draft.path).length))),
    write(`${folder}/${SKILL_FILE}`, skill),
    ...(script ? [write(`${folder}/${SCRIPT_FILE}`, script, "executable")] : []),
  ];
}

export function promoteDraft(draft: Draft, promotion: Promotion): Changed<Skill> {
  const folder = skillFolder(promotion.name);
  const text = skillTextOf(draft, promotion);
  return {
    changes: [...writeSkill(draft, folder, text), write(`${folder}/${EVIDENCE_FILE}`, text.evidence)],
    result: parseSkill(folder, { ...text, others: text.script ? [`${folder}/${SCRIPT_FILE}`] : [] }),
  };
}

/** The draft's text and files replace the skill's. The skill keeps its evidence and place, and must earn trust anew. */
export function reviseSkill(draft: Draft, skill: Skill, { by, now }: Pick<Promotion, "by" | "now">): Changed<Skill> {
  const { tier, pinned, confidence } = skill.metadata;
  const metadata = { ...(tier && { tier }), ...(pinned && { pinned }), ...(confidence && { confidence }) };
  const text = skillTextOf(
    { ...draft, projects: skill.projects },
    { name: skill.name, by, now, metadata, revised: skill.text },
  );
  const removed = draft.removes.map((file) => `${skill.folder}/${file}`).filter((path) => skill.files.includes(path));
  const bringsScript = !!text.script || draft.files.includes(`${attachmentsFolder(draft.path)}/${SCRIPT_FILE}`);
  const followed = followSteps(skill, { ...skill, text: text.skill, ...(bringsScript && { hasOwnScript: true }) });
  const final = { ...text, skill: followed.text };
  return {
    changes: [...removed.map(remove), ...followed.changes, ...writeSkill(draft, skill.folder, final)],
    result: { ...skill, text: final.skill, passages: parseSkill(skill.folder, final).passages },
  };
}
