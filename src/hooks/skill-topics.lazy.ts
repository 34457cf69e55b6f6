import { join } from "node:path";
import type { Skill } from "../../vault-schema/contents.ts";
import { SKILL_FILE } from "../../vault-schema/layout.ts";
import { nameForHosts } from "../../vault-schema/names.ts";
import { runsOnThisPlatform } from "../agents/surroundings/platform.ts";
import { topicOf } from "../guards/reminders/match.ts";
import { agentsView } from "../text/agents-view.ts";
import { shorten } from "../text/wording.ts";
import { cachePath, writeKeyed } from "../vault/cache.ts";
import { readContents } from "../vault/contents.ts";
import { livePath } from "../vault/live.ts";
import { copySkill, sourceIds } from "../vault/live-copy.ts";
import type { Located } from "../vault/machine-state.ts";
import { stampOf } from "../vault/stamp.ts";
import { openVault } from "../vault/vault.ts";
import { type SkillTopic, TOPICS_CACHE, type Topics } from "./skill-topics.ts";

const LONGEST_SUMMARY = 200;

/** The vault's own file has the person's comments, so an agent is sent to a copy. */
function coldCopy(vault: Located, { name, folder, files }: Skill): string {
  const copy = cachePath(vault, join("cold", name));
  const own = [SKILL_FILE, ...files.map((path) => path.slice(folder.length + 1))];
  copySkill(join(vault.dir, folder), copy, sourceIds(copy), own);
  return join(copy, SKILL_FILE);
}

export async function writeTopics({ dir }: Located): Promise<SkillTopic[]> {
  const stampsOf = (paths: string[]): [string, string][] => paths.map((path) => [path, stampOf(path)]);
  // The index of the live copies changes with every hot skill, which leaves the cold ones to be watched one by one.
  const stamps = stampsOf([join(dir, "skills"), livePath({ dir }, ".index.json")]);
  const usable = (await readContents(await openVault(dir))).skills.filter(
    (skill) => skill.tier !== "archived" && runsOnThisPlatform(skill),
  );
  const skills = usable.map((saved) => {
    const skill = agentsView(saved);
    return {
      name: nameForHosts(skill.name),
      summary: shorten(skill.description.replace(/\s+/g, " "), LONGEST_SUMMARY),
      projects: skill.projects,
      topic: topicOf(skill),
      ...(skill.tier === "cold" && { coldPath: skill === saved ? join(dir, skill.path) : coldCopy({ dir }, skill) }),
    };
  });
  stamps.push(...stampsOf(usable.flatMap(({ tier, path }) => (tier === "cold" ? join(dir, path) : []))));
  writeKeyed({ dir }, TOPICS_CACHE, dir, { stamps, skills } satisfies Topics);
  return skills;
}
