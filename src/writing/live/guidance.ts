// What hooks may tell of a skill depends on decisions about other notes too, so every write works it out anew.
import { once } from "es-toolkit/function";
import type { Contents } from "../../../vault-schema/contents.ts";
import { guidanceOf, handbookGuidance } from "../../agents/guidance.ts";
import { withRecipeRisks } from "../../drafting/recipes.ts";
import { readRefusedFixes } from "../../drafting/refusals.ts";
import { handbooksIn } from "../../handbook/read.ts";
import { approvedText } from "../../vault/approvals.ts";
import { BUILD } from "../../vault/cache.ts";
import type { LiveSkill } from "../../vault/live.ts";
import { readSkillRevisions } from "../../vault/skill-log.ts";
import type { Vault } from "../../vault/vault.ts";

export async function withGuidance(vault: Vault, live: LiveSkill[], contents: Contents): Promise<LiveSkill[]> {
  const { drafts, archive } = contents;
  const { skills } = await withRecipeRisks(vault, { ...contents, drafts: [] });
  const recoveries = [...drafts, ...skills, ...archive].filter(({ category }) => category === "error-recovery");
  const refused = await readRefusedFixes(vault, contents);
  const revisions = once(() => readSkillRevisions(vault));
  const handbooks = handbooksIn(contents);
  return live.map((copy) => {
    const skill = skills.find(({ name }) => name === copy.name);
    if (!skill) return copy;
    const approved = (): string | undefined => approvedText(vault, skill, revisions());
    const backing = { approved, refused, recoveries };
    const handbook = handbooks.find((one) => one.skill.name === copy.name);
    if (!handbook) return { ...copy, lines: undefined, ...guidanceOf(skill, backing), judgedBy: BUILD };
    // One that a person wrote may have its project only in its name.
    const projects = skill.projects.length === 0 && handbook.project ? [handbook.project] : skill.projects;
    return { ...copy, projects, rule: undefined, ...handbookGuidance(handbook, backing), judgedBy: BUILD };
  });
}
