// A skill that only the curator let out stays out only while the curator would still let it out.
import type { Commit } from "../../vault-schema/change.ts";
import type { Skill } from "../../vault-schema/contents.ts";
import { draftPath, EVIDENCE_FILE, SCRIPT_FILE } from "../../vault-schema/layout.ts";
import { jsonHash } from "../../vault-schema/short-hash.ts";
import { ifReadable } from "../../vault-schema/user-error.ts";
import type { SkillExtras } from "../curator/changes/demotion.ts";
import { objectionTo } from "../curator/objections.ts";
import { freePlaces } from "../curator/places.ts";
import { DEMOTED, isInPersonsHands } from "../curator/readiness.ts";
import type { Situation } from "../curator/verdict.ts";
import { approvedText } from "../vault/approvals.ts";
import { cachedEach } from "../vault/cache.ts";
import { readContents } from "../vault/contents.ts";
import { readText } from "../vault/files.ts";
import { readSkillRevisions } from "../vault/skill-log.ts";
import type { Vault } from "../vault/vault.ts";
import type { Writer } from "../vault/writer.ts";

export interface Demotion {
  action: "demote";
  name: string;
  reason: string;
  skill: Skill;
}

function extrasOf({ dir }: Vault, { folder }: Skill): SkillExtras {
  return { evidence: readText(dir, `${folder}/${EVIDENCE_FILE}`), script: readText(dir, `${folder}/${SCRIPT_FILE}`) };
}

/** Each is judged as the draft that it would be, by the rules of this build. */
function objectionsTo(vault: Vault, skills: Skill[], { refused }: Situation): Promise<string[]> {
  const judged = skills.map((skill) => ({ skill, extras: extrasOf(vault, skill) }));
  const keyOf = ({ skill, extras }: (typeof judged)[number]): string =>
    jsonHash(skill.text, skill.files, skill.recipeRisks, extras, refused);
  return cachedEach(vault, "objections", judged, keyOf, async () => {
    const [{ asDraft }, { parseDraft }] = await Promise.all([
      import("../curator/changes/demotion.ts"),
      import("../../vault-schema/draft.ts"),
    ]);
    return ({ skill, extras }) => {
      const { text, files } = asDraft(skill, extras, { name: skill.name });
      const draft = ifReadable(() => parseDraft(draftPath(skill.name), text, files));
      return (draft && objectionTo({ ...draft, recipeRisks: skill.recipeRisks }, refused)?.text) ?? "";
    };
  });
}

export async function planDemotions(vault: Vault, situation: Situation): Promise<Demotion[]> {
  const skills = situation.contents.skills.filter((skill) => !isInPersonsHands(skill, situation));
  if (skills.length === 0) return [];
  const objections = await objectionsTo(vault, skills, situation);
  if (!objections.some(Boolean)) return [];
  const revisions = readSkillRevisions(vault);
  return skills.flatMap((skill, index): Demotion[] => {
    if (!objections[index] || approvedText(vault, skill, revisions) !== undefined) return [];
    return [{ action: "demote", name: skill.name, reason: `${DEMOTED}: ${objections[index]}`, skill }];
  });
}

/** Returns the commits that it made. */
export async function carryOutDemotions({ vault, commit }: Writer, demotions: Demotion[]): Promise<Commit[]> {
  if (demotions.length === 0) return [];
  const [{ demoteSkill }, { decisionCommit }] = await Promise.all([
    import("../curator/changes/demotion.ts"),
    import("../curator/changes/decision.ts"),
  ]);
  const [places, now] = [freePlaces(await readContents(vault)), Date.now()];
  const commits = demotions.map(({ skill, reason }, index) => {
    const changes = demoteSkill(skill, extrasOf(vault, skill), places("drafts", skill.name), reason);
    return decisionCommit("demote", skill, { by: "curator", reason, now: now + index }, changes);
  });
  commit(commits);
  return commits;
}
