// What the person has approved of a skill. The curator may add to one later, so only git's history tells.
import type { Skill } from "../../vault-schema/contents.ts";
import { blobId, objectFormat, readBlobs } from "./git.ts";
import { readSkillRevisions, type SkillRevision } from "./skill-log.ts";
import type { Vault } from "./vault.ts";

/** These change a SKILL.md, and say nothing of whether its text is right. */
const NO_APPROVAL = ["hot", "cold", "unpin", "forget", "undo", "revert"];

function isApproval({ byPerson, kind, isAdded }: SkillRevision): boolean {
  return byPerson && (isAdded || !NO_APPROVAL.includes(kind));
}

/**
 * The last revision that the person promoted, edited, pinned or brought back. Those from before the last promotion
 * belong to an earlier skill of that name.
 */
export function lastApproval(revisions: SkillRevision[], name: string): SkillRevision | undefined {
  const own = revisions.filter((revision) => revision.name === name);
  const promoted = own.findLastIndex(({ kind }) => kind === "promote");
  return own.slice(Math.max(0, promoted)).findLast(isApproval);
}

/** The skill's text as the person last approved it. Nothing if all of it is the curator's doing. */
export function approvedText(vault: Vault, skill: Skill, revisions = readSkillRevisions(vault)): string | undefined {
  const current = blobId(skill.text, objectFormat(vault.dir));
  // An edit that is not committed yet.
  if (!revisions.some(({ blob }) => blob === current)) return skill.text;
  const first = skill.promotedBy === "person" ? revisions.find(({ name }) => name === skill.name) : undefined;
  const approval = lastApproval(revisions, skill.name) ?? first;
  return approval && (approval.blob === current ? skill.text : String(readBlobs(vault.dir, [approval.blob])[0]));
}
