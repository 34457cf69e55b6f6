// Skills that the first release's rules promoted and that mining would not write today.
import type { Skill } from "../../vault-schema/contents.ts";
import { readConfidenceSum } from "../../vault-schema/evidence.ts";
import { EVIDENCE_FILE } from "../../vault-schema/layout.ts";
import { isInPersonsHands } from "../curator/readiness.ts";
import { readText } from "../vault/files.ts";
import type { Writer } from "../vault/writer.ts";

/**
 * Only the first release counted a part of this name, and it left no other mark on a skill. A later skill stays when
 * its pattern fades, and goes cold unused.
 */
function isFromFirstRelease(dir: string, { folder }: Skill): boolean {
  const { parts = [] } = readConfidenceSum(readText(dir, folder, EVIDENCE_FILE) ?? "") ?? {};
  return parts.some(({ name }) => name === "specificity");
}

/** `unfound` are the mined skills that no finding matches. One that agents load hides its own steps from mining, and stays. */
export async function archiveOutgrownSkills({ vault, commit }: Writer, unfound: Skill[]): Promise<void> {
  const earlier = unfound.filter((skill) => skill.promotedBy === "curator" && isFromFirstRelease(vault.dir, skill));
  if (earlier.length === 0) return;
  const [{ readSituation }, { readUsage }, { approvedText }, { archiveCommit }, { freePlaces }] = await Promise.all([
    import("../drafting/situation.ts"),
    import("../lifecycle/usage.ts"),
    import("../vault/approvals.ts"),
    import("../curator/changes/archive.ts"),
    import("../curator/places.ts"),
  ]);
  const situation = await readSituation(vault);
  const { contents, decisions, now } = situation;
  const { lives } = await readUsage(vault, contents, decisions);
  const isKept = (skill: Skill): boolean =>
    isInPersonsHands(skill, situation) ||
    decisions.some(({ id, action }) => id === skill.id && action === "archive") ||
    lives.some((life) => life.skill.id === skill.id && life.record.uses.length > 0) ||
    approvedText(vault, skill) !== undefined;
  const [places, reason] = [freePlaces(contents), "it was promoted without you, and mining would no longer write it"];
  commit(
    earlier
      .filter((skill) => !isKept(skill))
      .map((skill, index) => archiveCommit(skill, "superseded", { by: "curator", reason, now: now + index }, places)),
  );
}
