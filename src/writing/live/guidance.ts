// What hooks may tell of a skill depends on decisions about other notes too, so every write looks at all of that anew.
import type { Contents, Skill } from "../../../vault-schema/contents.ts";
import { withRole } from "../../../vault-schema/passages.ts";
import { jsonHash } from "../../../vault-schema/short-hash.ts";
import { withRecipeRisks } from "../../drafting/recipes.ts";
import { readRefusedFixes } from "../../drafting/refused-fixes.ts";
import { handbooksIn, isHandbook, notesIn, projectOfHandbook } from "../../handbook/read.ts";
import { approvedText } from "../../vault/approvals.ts";
import { BUILD, cachedEach } from "../../vault/cache.ts";
import type { LiveSkill } from "../../vault/live.ts";
import { readSkillRevisions } from "../../vault/skill-log.ts";
import type { Vault } from "../../vault/vault.ts";

type Told = Partial<LiveSkill>;

export async function withGuidance(vault: Vault, live: LiveSkill[], contents: Contents): Promise<LiveSkill[]> {
  const { drafts, archive } = contents;
  const { skills: all } = await withRecipeRisks(vault, contents);
  const skills = all.filter((skill) => live.some(({ name }) => name === skill.name));
  const recoveries = [...drafts, ...all, ...archive].filter(({ category }) => category === "error-recovery");
  const [refused, revisions] = [await readRefusedFixes(vault, contents), readSkillRevisions(vault)];
  const cures = jsonHash(recoveries.map(({ text }) => text));

  function keyOf(skill: Skill): string {
    const project = projectOfHandbook(skill);
    const notes = isHandbook(skill) ? notesIn(contents).filter(({ projects }) => projects[0] === project) : [];
    const hasPitfalls = [skill, ...notes].some((lesson) => withRole(lesson, "pitfalls").length > 0);
    const own = revisions.filter(({ name }) => name === skill.name);
    return jsonHash(skill, notes, own, refused, hasPitfalls && cures);
  }

  const told = await cachedEach(vault, "guidance", skills, keyOf, async () => {
    const { guidanceOf, handbookGuidance } = await import("../../agents/guidance.ts");
    return (skill): Told => {
      const backing = { approved: () => approvedText(vault, skill, revisions), refused, recoveries };
      const [handbook] = handbooksIn({ ...contents, skills: [skill] });
      if (!handbook) return guidanceOf(skill, backing);
      // One that a person wrote may have its project only in its name.
      const projects = skill.projects.length === 0 && handbook.project ? [handbook.project] : skill.projects;
      return { projects, ...handbookGuidance(handbook, backing) };
    };
  });
  return live.map((copy) => {
    const own = told[skills.findIndex(({ name }) => name === copy.name)];
    return own ? { ...copy, rule: undefined, lines: undefined, ...own, judgedBy: BUILD } : copy;
  });
}
