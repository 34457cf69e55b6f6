// The curator's pass over the live skills.

import type { Commit } from "../../../vault-schema/change.ts";
import type { Situation, Verdict } from "../../curator/verdict.ts";
import { readContents } from "../../vault/contents.ts";
import { hasRepository, type Vault } from "../../vault/vault.ts";
import type { Writer } from "../../vault/writer.ts";
import { type Move, planUpkeep, type Upkeep } from "../plan.ts";
import type { Proposal } from "../proposals.ts";
import { type Standing, standingOf } from "../standing.ts";
import { readUsage } from "../usage.ts";
import { readProposals } from "./proposals.ts";

interface Assessment {
  standings: Map<string, Standing>;
  proposals: Proposal[];
}

async function assess(vault: Vault, situation: Situation): Promise<Assessment> {
  const { contents, decisions, settings } = situation;
  if (contents.skills.length === 0 || !hasRepository(vault)) return { standings: new Map(), proposals: [] };
  const { lives, workDays } = await readUsage(vault, contents, decisions);
  const live = lives.filter(({ skill }) => !skill.archived);
  const standings = new Map(live.map((life) => [life.skill.name, standingOf(life, life.record, workDays, settings)]));
  return { standings, proposals: await readProposals(vault, situation, standings) };
}

/** A skill that one of `verdicts` changes is left for the next run, which will see its new text. */
export async function readUpkeep(vault: Vault, situation: Situation, verdicts: Verdict[]): Promise<Upkeep> {
  const { standings, proposals } = await assess(vault, situation);
  const changing = verdicts.flatMap((verdict) => ("into" in verdict ? verdict.into.name : []));
  const steady = new Map([...standings].filter(([name]) => !changing.includes(name)));
  const upkeep = planUpkeep(situation, steady, changing.length > 0 ? [] : proposals);
  if (situation.settings.ledger.expire_days === 0) return upkeep;
  const { planExpiry } = await import("./expiry.ts");
  return { ...upkeep, moves: [...upkeep.moves, ...(await planExpiry(vault, situation))] };
}

/** Returns the commits that it made. */
export async function carryOutMoves({ vault, commit }: Writer, moves: Move[]): Promise<Commit[]> {
  if (moves.length === 0) return [];
  const { commitsForMoves } = await import("../changes/moves.ts");
  const commits = commitsForMoves(moves, await readContents(vault), Date.now());
  commit(commits);
  return commits;
}
