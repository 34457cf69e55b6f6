// All that a reminder needs of the skills, kept so that a prompt's hook reads one small file.
import { join } from "node:path";
import type { Topic } from "../guards/reminders/match.ts";
import { readCache } from "../vault/cache.ts";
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
  /** By path from the vault. */
  stamps: Record<string, string>;
  skills: SkillTopic[];
}

export function currentTopics(vault: Located): SkillTopic[] | undefined {
  const { stamps, skills } = readCache<Topics>(vault, TOPICS_CACHE) ?? {};
  const isUnchanged =
    stamps && Object.entries(stamps).every(([path, stamp]) => stampOf(join(vault.dir, path)) === stamp);
  return isUnchanged ? skills : undefined;
}
