// The curator's pass over the live skills. While nothing has been committed, it reads one cached file.
import type { Commit } from "../../../vault-schema/change.ts";
import { shortHash } from "../../../vault-schema/short-hash.ts";
import type { Situation, Verdict } from "../../curator/verdict.ts";
import { cached } from "../../vault/cache.ts";
import { readContents } from "../../vault/contents.ts";
import { resolveCommit } from "../../vault/git.ts";
import { hasRepository, type Vault } from "../../vault/vault.ts";
import type { Writer } from "../../vault/writer.ts";
import { type Move, planUpkeep, type Upkeep } from "../plan.ts";
import type { Proposal } from "../proposals.ts";
import { type Standing, standingOf } from "../standing.ts";

interface Assessment {
  standings: [name: string, standing: Standing][];
  proposals: Proposal[];
}

async function assess(vault: Vault, situation: Situation): Promise<Assessment> {
  const [{ readUsage }, { readProposals }] = await Promise.all([import("../usage.ts"), import("./proposals.ts")]);
  const { contents, decisions, settings } = situation;
  const { lives, workDays } = await readUsage(vault, contents, decisions);
  const live = lives.filter(({ skill }) => !skill.archived);
  const standings = new Map(live.map((life) => [life.skill.name, standingOf(life, life.record, workDays, settings)]));
  return { standings: [...standings], proposals: await readProposals(vault, situation, standings) };
}

async function readAssessment(vault: Vault, situation: Situation): Promise<Assessment> {
  const { contents, settings } = situation;
  if (contents.skills.length === 0 || !hasRepository(vault)) return { standings: [], proposals: [] };
  // A dry run sees edits that are not committed yet.
  const notes = [
    contents.skills.map(({ text }) => text),
    [...contents.drafts, ...contents.skills].map(({ path }) => path),
  ];
  const key = resolveCommit(vault.dir, "HEAD") + shortHash(JSON.stringify([settings, notes]));
  return cached(vault, "assessment", key, () => assess(vault, situation));
}

/** A skill that one of `verdicts` changes is left for the next run, which will see its new text. */
export async function readUpkeep(vault: Vault, situation: Situation, verdicts: Verdict[]): Promise<Upkeep> {
  const { standings, proposals } = await readAssessment(vault, situation);
  const changing = verdicts.flatMap((verdict) => ("into" in verdict ? verdict.into.name : []));
  const steady = new Map(standings.filter(([name]) => !changing.includes(name)));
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
