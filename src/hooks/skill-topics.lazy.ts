import { join } from "node:path";
import { runsOnThisPlatform } from "../actions/live/keep-live.ts";
import { topicOf } from "../guards/reminders/match.ts";
import { shorten } from "../text/wording.ts";
import { writeKeyed } from "../vault/cache.ts";
import { readContents } from "../vault/contents.ts";
import { livePath } from "../vault/live.ts";
import type { Located } from "../vault/machine-state.ts";
import { stampOf } from "../vault/stamp.ts";
import { openVault } from "../vault/vault.ts";
import { type SkillTopic, TOPICS_CACHE, type Topics } from "./skill-topics.ts";

const LONGEST_SUMMARY = 200;

export async function writeTopics({ dir }: Located): Promise<SkillTopic[]> {
  const stampsOf = (paths: string[]): [string, string][] => paths.map((path) => [path, stampOf(path)]);
  // The index of the live copies changes with every hot skill, which leaves the cold ones to be watched one by one.
  const stamps = stampsOf([join(dir, "skills"), livePath({ dir }, ".index.json")]);
  const skills = (await readContents(await openVault(dir))).skills
    .filter((skill) => skill.tier !== "archived" && runsOnThisPlatform(skill))
    .map((skill) => ({
      name: skill.name,
      summary: shorten(skill.description.replace(/\s+/g, " "), LONGEST_SUMMARY),
      projects: skill.projects,
      topic: topicOf(skill),
      ...(skill.tier === "cold" && { coldPath: join(dir, skill.path) }),
    }));
  stamps.push(...stampsOf(skills.flatMap(({ coldPath }) => coldPath ?? [])));
  writeKeyed({ dir }, TOPICS_CACHE, dir, { stamps, skills } satisfies Topics);
  return skills;
}
