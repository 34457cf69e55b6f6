// What hooks may tell of a skill depends on decisions about other notes too, so every write works it out anew.
import { once } from "es-toolkit/function";
import type { Contents } from "../../../vault-schema/contents.ts";
import { guidanceOf } from "../../agents/guidance.ts";
import { withRecipeRisks } from "../../drafting/recipes.ts";
import { readRefusedFixes } from "../../drafting/refusals.ts";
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
  return live.map((copy) => {
    const skill = skills.find(({ name }) => name === copy.name);
    if (!skill) return copy;
    const approved = (): string | undefined => approvedText(vault, skill, revisions());
    return { ...copy, ...guidanceOf(skill, { approved, refused, recoveries }), judgedBy: BUILD };
  });
}
