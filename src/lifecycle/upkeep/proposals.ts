// Drift and near-duplicates, as drafts for a person to decide on.

import type { Skill } from "../../../vault-schema/contents.ts";
import type { LedgerEntry } from "../../../vault-schema/episode.ts";
import { slugify } from "../../../vault-schema/names.ts";
import { freePlaces } from "../../curator/places.ts";
import type { Situation } from "../../curator/verdict.ts";
import { readDeletedDrafts } from "../../drafting/deleted-drafts.ts";
import { isHandbook } from "../../handbook/read.ts";
import { listShards, readLedger } from "../../vault/ledger.ts";
import type { Vault } from "../../vault/vault.ts";
import type { Drift } from "../drift.ts";
import {
  departureMark,
  hasOpenRevision,
  mergerMark,
  outdatedProposals,
  type Proposal,
  settledMarks,
} from "../proposals.ts";
import type { Standing } from "../standing.ts";
import { findTwins } from "../twins.ts";

/** Leaves room for the ending. */
const LONGEST_STEM = 52;

async function entriesOf(vault: Vault, { runs }: Drift): Promise<LedgerEntry[]> {
  const shards = listShards(vault).filter(({ folder }) => runs.some(({ path }) => path.startsWith(`${folder}/`)));
  const entries = await readLedger(vault, shards);
  // A subagent's steps lie in entries of their own.
  return entries.filter(({ path, session, subagent }) =>
    runs.some((run) => run.path === path || (subagent !== undefined && run.session === session)),
  );
}

export async function readProposals(
  vault: Vault,
  situation: Situation,
  standings: Map<string, Standing>,
): Promise<Proposal[]> {
  const { contents, settings } = situation;
  const skills = contents.skills.filter((skill) => !isHandbook(skill));
  const twins = findTwins(skills, settings.curator.duplicate_keywords);
  if (twins.length === 0 && ![...standings.values()].some(({ drift }) => drift)) return [];

  const settled = settledMarks(situation, await readDeletedDrafts(vault, contents));
  const outdated = outdatedProposals(situation);
  const places = freePlaces({ ...contents, drafts: contents.drafts.filter((draft) => !outdated.includes(draft)) });
  const nameFor = (skill: Skill, what: string): string =>
    places("drafts", `${slugify(skill.name, LONGEST_STEM)}-${what}`);
  const free = new Map(skills.flatMap((skill) => (hasOpenRevision(skill, situation) ? [] : [[skill.name, skill]])));
  const proposals: Proposal[] = [];
  for (const skill of free.values()) {
    const drift = standings.get(skill.name)?.drift;
    const departures = drift?.departures.filter((one) => !settled.has(departureMark(skill, one)));
    if (!drift || !departures?.length) continue;
    const { proposeUpdate } = await import("../changes/update.ts");
    const proposal = proposeUpdate(
      skill,
      { ...drift, departures },
      await entriesOf(vault, drift),
      nameFor(skill, "update"),
    );
    if (proposal && free.delete(skill.name)) proposals.push(proposal);
  }
  for (const pair of twins) {
    const [kept, absorbed] = [free.get(pair.kept), free.get(pair.absorbed)];
    if (!kept || !absorbed || settled.has(mergerMark(kept, absorbed))) continue;
    const { proposeMerger } = await import("../changes/merger.ts");
    proposals.push(proposeMerger(kept, absorbed, pair.why, nameFor(kept, "merged")));
    for (const { name } of [kept, absorbed]) free.delete(name);
  }
  return proposals;
}
