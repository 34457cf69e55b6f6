import { join } from "node:path";
import { SKILL_FILE } from "../../vault-schema/layout.ts";
import { runsOnThisPlatform } from "../actions/keep-live.ts";
import { topicOf } from "../guards/reminders/match.ts";
import { shorten } from "../mining/prose.ts";
import { writeCache } from "../vault/cache.ts";
import { readContents } from "../vault/contents.ts";
import { listFiles } from "../vault/files.ts";
import type { Located } from "../vault/machine-state.ts";
import { stampOf } from "../vault/stamp.ts";
import { openVault } from "../vault/vault.ts";
import { type SkillTopic, TOPICS_CACHE, type Topics } from "./skill-topics.ts";

const LONGEST_SUMMARY = 200;

export async function writeTopics({ dir }: Located): Promise<SkillTopic[]> {
  const paths = ["skills", ...listFiles(dir, "skills").filter((path) => path.endsWith(`/${SKILL_FILE}`))];
  const stamps = Object.fromEntries(paths.map((path) => [path, stampOf(join(dir, path))]));
  const skills = (await readContents(await openVault(dir))).skills
    .filter((skill) => skill.tier !== "archived" && runsOnThisPlatform(skill))
    .map((skill) => ({
      name: skill.name,
      summary: shorten(skill.description.replace(/\s+/g, " "), LONGEST_SUMMARY),
      projects: skill.projects,
      topic: topicOf(skill),
      ...(skill.tier === "cold" && { coldPath: join(dir, skill.path) }),
    }));
  writeCache({ dir }, TOPICS_CACHE, { stamps, skills } satisfies Topics);
  return skills;
}
