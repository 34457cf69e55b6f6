// What becomes of the live skills. Everything here follows from the vault, so two machines that sync decide alike.

import type { Decision, Draft, Skill } from "../../vault-schema/contents.ts";
import type { Settings } from "../../vault-schema/settings.ts";
import { DAY } from "../../vault-schema/time.ts";
import type { Situation } from "../curator/verdict.ts";
import { isHandbook } from "../handbook/read.ts";
import { counted } from "../text/wording.ts";
import { outdatedProposals, type Proposal } from "./proposals.ts";
import type { Standing } from "./standing.ts";
import { hasEarnedTrust, reviewReason } from "./trust.ts";

/** Skills go cold together, at most once in this time. */
const COOLING_INTERVAL = 7 * DAY;

export type Move = { name: string; reason: string } & (
  | { action: "trust" | "distrust" | "cold" | "hot"; skill: Skill }
  | { action: "propose"; proposal: Proposal }
  | { action: "archive"; draft: Draft }
  | { action: "expire"; paths: string[] }
);

export interface Upkeep {
  moves: Move[];
  /** When a skill that waits to go cold may do so. */
  dueAt: number | undefined;
}

function trustMove(skill: Skill, standing: Standing, settings: Settings): Move | undefined {
  const { name, trust } = skill;
  const complaint = reviewReason(standing, settings);
  if (trust === "trusted")
    return complaint ? { action: "distrust", name, skill, reason: `please review it: ${complaint}` } : undefined;
  if (!hasEarnedTrust(standing, settings)) return undefined;
  return {
    action: "trust",
    name,
    skill,
    reason: `it worked in ${counted(standing.worked, "session")} with no misfire`,
  };
}

function tierMove(skill: Skill, { onTimer, unusedDays, quietDays }: Standing, { skills }: Settings): Move | undefined {
  const { name, tier } = skill;
  // A skill whose work goes on by hand would only come straight back.
  const isQuiet = quietDays >= Math.max(1, Math.min(skills.idle_days, skills.cold_days));
  if (!onTimer) return undefined;
  if (tier === "cold" && !isQuiet) return { action: "hot", name, skill, reason: "its work has come up again" };
  if (tier !== "hot" || !isQuiet || skills.cold_days === 0 || unusedDays < skills.cold_days) return undefined;
  return { action: "cold", name, skill, reason: `it was not used in ${unusedDays} days of work` };
}

function nextCooling(decisions: Decision[]): number {
  const last = decisions.findLast(({ action, by }) => action === "cold" && by === "curator");
  return last ? Date.parse(last.at) + COOLING_INTERVAL : 0;
}

/** `standings` goes by the skills' names. */
export function planUpkeep(situation: Situation, standings: Map<string, Standing>, proposals: Proposal[]): Upkeep {
  const { contents, decisions, settings, now } = situation;
  const wanted = contents.skills.flatMap((skill) => {
    const standing = skill.ours && !isHandbook(skill) ? standings.get(skill.name) : undefined;
    return standing
      ? [trustMove(skill, standing, settings) ?? [], tierMove(skill, standing, settings) ?? []].flat()
      : [];
  });
  const coolingAt = nextCooling(decisions);
  const due = wanted.filter(({ action }) => action !== "cold" || coolingAt <= now);
  const withdrawn = outdatedProposals(situation).map(
    (draft): Move => ({
      action: "archive",
      name: draft.name,
      draft,
      reason: "a skill that it is about has changed or gone since it was proposed",
    }),
  );
  const proposed = proposals.map(
    (proposal): Move => ({ action: "propose", name: proposal.name, proposal, reason: proposal.reason }),
  );
  return { moves: [...due, ...withdrawn, ...proposed], dueAt: due.length < wanted.length ? coolingAt : undefined };
}
