import type { Decision, Skill } from "../../vault-schema/contents.ts";
import { isAfter, timestamp } from "../../vault-schema/time.ts";
import { NoteError } from "../../vault-schema/user-error.ts";
import { outlineOf } from "../procedure/index.ts";
import { readCache, writeCache } from "../vault/cache.ts";
import { isBlobOf, readBlobs } from "../vault/git.ts";
import { readSkillRevisions, type SkillRevision } from "../vault/skill-log.ts";
import type { Vault } from "../vault/vault.ts";
import type { SkillHistory } from "./use/subject.ts";
import type { Version } from "./use/versions.ts";

type Text = Omit<Version, "at" | "byPerson">;

function textOf(skill: Skill): Text {
  return { trust: skill.trust, tier: skill.tier, outline: outlineOf(skill) };
}

/** By blob. A text that could not be read is null. */
async function readTexts(vault: Vault, revisions: SkillRevision[]): Promise<Record<string, Text | null>> {
  const texts = readCache<Record<string, Text | null>>(vault, "skill-texts") ?? {};
  const unread = revisions.map(({ blob }) => blob).filter((blob) => !(blob in texts));
  if (unread.length === 0) return texts;
  const { parseSkill } = await import("../../vault-schema/skill.ts");
  for (const [index, bytes] of readBlobs(vault.dir, unread).entries()) {
    const blob = unread[index] as string;
    try {
      texts[blob] = textOf(parseSkill("skills/earlier", { skill: String(bytes) }));
    } catch (error) {
      if (!(error instanceof NoteError)) throw error;
      texts[blob] = null;
    }
  }
  writeCache(vault, "skill-texts", texts);
  return texts;
}

/** Each skill with its earlier names and texts. An edit that is not committed yet is its last version. */
export async function readSkillHistories(
  vault: Vault,
  skills: Skill[],
  decisions: Decision[],
): Promise<SkillHistory[]> {
  const revisions = readSkillRevisions(vault);
  const texts = await readTexts(vault, revisions);
  const inUse = new Set(skills.map(({ name }) => name));
  return skills.map((skill) => {
    const own = decisions.filter(({ id }) => id === skill.id);
    const names = [...new Set([skill.name, ...own.map(({ name }) => name).filter((name) => !inUse.has(name))])];
    const committed = revisions.filter(({ name, at }) => {
      const isLater = skill.archived?.at !== undefined && isAfter(at, skill.archived.at);
      return names.includes(name) && !isLater && !(skill.promotedAt && isAfter(skill.promotedAt, at));
    });
    const versions = committed.flatMap(({ blob, at, byPerson }) =>
      texts[blob] ? { ...texts[blob], at, byPerson } : [],
    );
    if (versions.length === 0 || (!skill.archived && !isBlobOf(committed.at(-1)?.blob, skill.text))) {
      const at = (versions.length === 0 && skill.promotedAt) || timestamp(Date.now());
      versions.push({ ...textOf(skill), at, byPerson: true });
    }
    const restored = own.some(({ by, action }) => by === "person" && ["restore", "hot"].includes(action));
    return { skill, names, restored, probes: own.filter(({ action }) => action === "probe").length, versions };
  });
}
