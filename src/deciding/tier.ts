// A person's word on where a skill stands. No timer overrules it.
import { write } from "../../vault-schema/change.ts";
import type { Contents, Skill } from "../../vault-schema/contents.ts";
import { SKILL_FILE, skillFolder } from "../../vault-schema/layout.ts";
import { UserError } from "../../vault-schema/user-error.ts";
import { archiveSkill, placeSkill, statedName } from "../curator/changes/archive.ts";
import { withFields } from "../curator/changes/lesson-fields.ts";
import { freePlaces } from "../curator/places.ts";
import { isPinned } from "../lifecycle/idleness.ts";
import { findAmong } from "../lookup/find-lesson.ts";
import { readDecisions } from "../vault/contents.ts";
import type { Vault } from "../vault/vault.ts";
import type { Planned } from "./decide.ts";
import { type Decided, decide } from "./decide.ts";

const REASONS = {
  hot: "you made it hot, so your agents see it",
  cold: "you made it cold, so it is found only by a search",
};

function fromArchive(skill: Skill, tier: keyof typeof REASONS, contents: Contents): Planned {
  const name = freePlaces(contents)("skills", statedName(skill));
  const text = withFields(skill, { name, tier });
  const changes = [...placeSkill(skill, name), write(`${skillFolder(name)}/${SKILL_FILE}`, text)];
  return { lesson: { ...skill, name }, reason: REASONS[tier], changes };
}

export function setTier(vault: Vault, name: string, tier: Skill["tier"]): Promise<Decided> {
  return decide(vault, tier === "archived" ? "archive" : tier, (contents) => {
    const archived = contents.archive.filter((lesson) => lesson.kind === "skill");
    const skill = findAmong(name, [...contents.skills, ...archived], "skill", contents);
    if (skill.tier === tier && (tier !== "archived" || skill.archived))
      throw new UserError(`${skill.name} is ${tier} already`);
    if (tier === "archived") {
      const places = freePlaces(contents);
      return {
        lesson: skill,
        reason: "you archived it",
        changes: (grounds) => archiveSkill(skill, "retired", grounds, places),
      };
    }
    if (skill.archived) return fromArchive(skill, tier, contents);
    return { lesson: skill, reason: REASONS[tier], changes: [write(skill.path, withFields(skill, { tier }))] };
  });
}

/** Pinning a skill that a timer made cold brings it back. */
export function setPinned(vault: Vault, name: string, pinned: boolean): Promise<Decided> {
  return decide(vault, pinned ? "pin" : "unpin", async (contents) => {
    const skill = findAmong(name, contents.skills, "skill", contents);
    if (isPinned(skill) === pinned) throw new UserError(`${skill.name} is ${pinned ? "pinned already" : "not pinned"}`);
    const cooled = (await readDecisions(vault)).findLast(({ id, action }) => id === skill.id && action === "cold");
    const tier = pinned && skill.tier === "cold" && cooled?.by === "curator" ? "hot" : skill.tier;
    const reason = pinned ? `you pinned it, so it stays ${tier}` : "you unpinned it";
    return {
      lesson: skill,
      reason,
      changes: [write(skill.path, withFields(skill, { tier, pinned: pinned ? "true" : "" }))],
    };
  });
}
