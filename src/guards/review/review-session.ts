// Has the person's own agent read a long session once it is over, and keeps what it proposes as a draft.
import { appliesTo, type Draft } from "../../../vault-schema/contents.ts";
import type { LedgerEntry } from "../../../vault-schema/episode.ts";
import { paragraph } from "../../../vault-schema/markdown.ts";
import { writeMinedDraft } from "../../../vault-schema/mined-draft.ts";
import { compareText, groupBy, unique } from "../../../vault-schema/tally.ts";
import { DAY, timestamp } from "../../../vault-schema/time.ts";
import { claim, isClaimed } from "../../agents/claims.ts";
import { type Agent, chooseAgent } from "../../agents/runner/choose.ts";
import { runAgent } from "../../agents/runner/run.ts";
import { commitDraft, nameFor } from "../../authoring/add-draft.ts";
import { freshId } from "../../authoring/target-draft.ts";
import { adapterOf } from "../../hosts/adapters.ts";
import { readContents } from "../../vault/contents.ts";
import { findEntry, listShards, readLedger } from "../../vault/ledger.ts";
import type { Vault } from "../../vault/vault.ts";
import { changeVault } from "../../writing/change-vault.ts";
import { isWorthReview } from "./digest.ts";
import { reviewRequest } from "./prompt.ts";
import { type Proposal, readProposal } from "./proposal.ts";

/** A little under a day, so that the same hour tomorrow is not too early. */
const PAUSE_MS = (21 / 24) * DAY;
const READ_MONTHS_BACK_TO = 31 * DAY;
const WAIT_MS = 120_000;

/** The entries of each of these sessions that is long enough, the longest first. */
async function longSessions(vault: Vault, ids: string[]): Promise<LedgerEntry[][]> {
  const month = timestamp(Date.now() - READ_MONTHS_BACK_TO).slice(0, 7);
  const recent = listShards(vault).filter(({ folder }) => folder.slice(-7) >= month);
  const entries = (await readLedger(vault, recent))
    .filter(({ session }) => ids.includes(session))
    .sort((a, b) => compareText(a.started, b.started));
  return [...groupBy(entries, ({ session }) => session).values()]
    .filter(isWorthReview)
    .sort((a, b) => b.length - a.length);
}

function addProposal(
  vault: Vault,
  proposal: Proposal,
  entries: LedgerEntry[],
  agent: Agent,
): Promise<Draft | undefined> {
  const cited = entries.filter(({ path }) => proposal.runs.some((run) => run.path === path));
  const reason = `${agent.host} proposed it after reading the session`;
  return changeVault(
    vault,
    async (writer) => {
      // The person may have forgotten the session while the agent read it.
      for (const { id } of cited) if (!(await findEntry(vault, id))) return undefined;
      const [name, now] = [nameFor(proposal.name, await readContents(vault)), Date.now()];
      const identity = { id: freshId(name, now), name, generatedAt: timestamp(now) };
      const finding = {
        ...proposal,
        origin: "agent" as const,
        signature: [],
        requires: [],
        occurrences: 1,
        projects: unique(cited.map(({ project }) => project)),
        sourceSession: cited[0]?.session ?? "",
        evidence: [
          paragraph(`Written by ${agent.host} from one session. Each quotation was found in its ledger entry.`),
        ],
      };
      return commitDraft(writer, name, writeMinedDraft(finding, identity, []), "agent", reason);
    },
    { waitMs: WAIT_MS },
  );
}

/** At most one of these sessions is read, and none twice. Unless a host is set, it goes to no host but its own. */
export async function reviewSessions(vault: Vault, ids: string[]): Promise<Draft | undefined> {
  const { agent: choice, guards } = vault.settings;
  for (const entries of guards.review ? await longSessions(vault, ids) : []) {
    const [{ host, session, project }] = entries as [LedgerEntry];
    if (choice.host === "auto" && !adapterOf(host)?.loadRunner) continue;
    const agent = chooseAgent({ ...choice, host: choice.host === "auto" ? host : choice.host });
    if (isClaimed(vault, `review ${session}`)) continue;
    if (!claim(vault, "review", PAUSE_MS) || !claim(vault, `review ${session}`)) return undefined;
    const { drafts, skills, archive } = await readContents(vault);
    const known = [...skills, ...drafts, ...archive].filter((lesson) => appliesTo(lesson, project));
    const { prompt, digest } = reviewRequest(entries, unique(known.map(({ name }) => name)));
    const proposal = readProposal((await runAgent(agent, { prompt })).text, digest);
    return proposal && addProposal(vault, proposal, entries, agent);
  }
  return undefined;
}
