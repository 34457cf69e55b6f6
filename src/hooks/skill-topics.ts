// All that a reminder needs of the skills, kept so that a prompt's hook reads one small file.
import type { Topic } from "../guards/reminders/match.ts";
import { readKeyed } from "../vault/cache.ts";
import type { Located } from "../vault/machine-state.ts";
import { stampOf } from "../vault/stamp.ts";

export const TOPICS_CACHE = "skill-topics";

export interface SkillTopic {
  name: string;
  summary: string;
  projects: string[];
  topic: Topic;
  /** Of its SKILL.md, if no host lists it. */
  coldPath?: string;
}

export interface Topics {
  stamps: [path: string, stamp: string][];
  skills: SkillTopic[];
}

export function currentTopics(vault: Located): SkillTopic[] | undefined {
  const { stamps, skills } = readKeyed<Topics>(vault, TOPICS_CACHE, vault.dir) ?? {};
  return stamps?.every(([path, stamp]) => stampOf(path) === stamp) ? skills : undefined;
}
