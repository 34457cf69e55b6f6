// The curator's next run, worked out ahead, so that whoever carries it out loads no parser.
import type { Commit } from "../../../vault-schema/change.ts";
import type { Skill } from "../../../vault-schema/contents.ts";
import { EVIDENCE_FILE, SKILL_FILE } from "../../../vault-schema/layout.ts";
import { parseSkill } from "../../../vault-schema/skill.ts";
import { commitsFor } from "../../curator/changes/commits.ts";
import { undated } from "../../curator/changes/undated.ts";
import { readText } from "../../vault/files.ts";
import type { Vault } from "../../vault/vault.ts";
import type { Plan } from "./curate.ts";
import type { Prepared } from "./prepared.ts";

/** The skills as these commits will leave them, but for their lists of files. */
function skillsAfter({ dir }: Vault, skills: Skill[], commits: Commit[]): Skill[] {
  const after = new Map(skills.map((skill) => [skill.folder, skill]));
  const written = new Map<string, string>();
  const textOf = (path: string): string | undefined => written.get(path) ?? readText(dir, path);
  for (const { changes } of commits) {
    const rewritten: string[] = [];
    for (const change of changes) {
      if (change.kind !== "write") after.delete(change.path);
      else written.set(change.path, String(change.content));
      const [, folder, file] = /^(skills\/[^/]+)\/(.+)$/.exec(change.path) ?? [];
      if (change.kind === "write" && folder && file === SKILL_FILE) rewritten.push(folder);
    }
    for (const folder of rewritten) {
      const [skill = "", evidence] = [SKILL_FILE, EVIDENCE_FILE].map((file) => textOf(`${folder}/${file}`));
      after.set(folder, parseSkill(folder, { skill, evidence }));
    }
  }
  return [...after.values()];
}

/** `head` is the commit from which the plan was made. */
export function prepareCuration(vault: Vault, head: string, { verdicts, situation }: Omit<Plan, "items">): Prepared {
  const { skills, unreadable } = situation.contents;
  const work = undated(verdicts.length, (now) => commitsFor(verdicts, { ...situation, now }));
  return { head, work, after: { skills: skillsAfter(vault, skills, work.commits), unreadable } };
}
