// Moves as commits, one for each decision.
import { type Commit, remove, write } from "../../../vault-schema/change.ts";
import type { Contents, Skill } from "../../../vault-schema/contents.ts";
import { draftPath } from "../../../vault-schema/layout.ts";
import { parseSkill } from "../../../vault-schema/skill.ts";
import { archiveCommit } from "../../curator/changes/archive.ts";
import { decisionCommit, type Grounds } from "../../curator/changes/decision.ts";
import { withFields } from "../../curator/changes/lesson-fields.ts";
import { freePlaces } from "../../curator/places.ts";
import type { Move } from "../plan.ts";

const FIELDS = {
  trust: { trust: "trusted" },
  distrust: { trust: "provisional" },
  cold: { tier: "cold" },
  hot: { tier: "hot" },
};

/** `contents` is the vault as it is now, after the decisions on drafts. */
export function commitsForMoves(moves: Move[], contents: Contents, now: number): Commit[] {
  const places = freePlaces(contents);
  const latest = new Map<string, Skill>(contents.skills.map((skill) => [skill.name, skill]));
  return moves.map((move, index): Commit => {
    const grounds: Grounds = { by: "curator", reason: move.reason, now: now + index };
    if (move.action === "expire") return { kind: "expire", summary: move.reason, changes: move.paths.map(remove) };
    if (move.action === "archive") return archiveCommit(move.draft, "superseded", grounds, places);
    if (move.action === "propose")
      return decisionCommit("propose", move.proposal, grounds, [write(draftPath(move.name), move.proposal.text)]);
    const skill = latest.get(move.name) ?? move.skill;
    const text = withFields(skill, FIELDS[move.action]);
    latest.set(move.name, { ...skill, text, metadata: parseSkill(skill.folder, { skill: text }).metadata });
    return decisionCommit(move.action, skill, grounds, [write(skill.path, text)]);
  });
}
