// Has the person's own agent tell methods from one-off jobs, and parks the latter in the archive.
import type { Draft } from "../../vault-schema/contents.ts";
import { UserError } from "../../vault-schema/user-error.ts";
import type { Agent } from "../agents/runner/choose.ts";
import { parseJson, runAgent } from "../agents/runner/run.ts";
import { archiveCommit } from "../curator/changes/archive.ts";
import { freePlaces } from "../curator/places.ts";
import { listLessons } from "../looking/list.ts";
import { readContents, readDecisions } from "../vault/contents.ts";
import type { Vault } from "../vault/vault.ts";
import { changeVault } from "../writing/change-vault.ts";
import { readJudgements, siftPrompt } from "./sift-prompt.ts";

const MAX_DRAFTS = 150;

export interface SiftPlan {
  drafts: Draft[];
  /** All that the agent is sent. */
  prompt: string;
}

/** What the person has decided on or asked for by name is not in question, and neither is a change to a skill. */
function isInQuestion({ status, origin, revises }: Draft): boolean {
  return status === "draft" && origin !== "requested" && origin !== "imported" && !revises;
}

export async function planSift(vault: Vault, project?: string): Promise<SiftPlan> {
  const broughtBack = (await readDecisions(vault)).filter(({ action }) => action === "restore" || action === "undo");
  const drafts = (await listLessons(vault, "drafts", project)).drafts
    .map(({ draft }) => draft)
    .filter((draft) => isInQuestion(draft) && !broughtBack.some(({ id }) => id === draft.id));
  if (drafts.length > MAX_DRAFTS) {
    throw new UserError(`${drafts.length} drafts are over the ${MAX_DRAFTS} of one call; pass --project`, 2);
  }
  return { drafts, prompt: siftPrompt(drafts) };
}

export interface Sifted {
  name: string;
  action: "keep" | "park";
  reason: string;
}

export async function sift(vault: Vault, plan: SiftPlan, agent: Agent): Promise<Sifted[]> {
  const { text } = await runAgent(agent, { prompt: plan.prompt });
  // Models put a sentence or a code block around what they were asked for.
  const array = text.slice(Math.max(0, text.search(/\[\s*\{/)), text.lastIndexOf("]") + 1);
  const judgements = readJudgements(parseJson(array), plan.drafts.length);
  if (!judgements) throw new UserError("the agent's answer is not the list that it was asked for; nothing was parked");

  return changeVault(vault, async ({ commit }) => {
    const contents = await readContents(vault);
    const sifted = plan.drafts.map((sent, index): Sifted & { draft?: Draft } => {
      const { name } = sent;
      const { verdict, reason = "the agent did not judge it" } =
        judgements.find(({ draft }) => draft === index + 1) ?? {};
      if (verdict !== "one-off") return { name, action: "keep", reason };
      const draft = contents.drafts.find(({ path, text }) => path === sent.path && text === sent.text);
      if (!draft) return { name, action: "keep", reason: "it changed while the agent worked" };
      return { name, action: "park", reason, draft };
    });
    const [places, now] = [freePlaces(contents), Date.now()];
    commit(
      sifted.flatMap(({ draft, reason }, index) => {
        const grounds = {
          by: "agent",
          reason: `a one-off job, says ${agent.host}: ${reason}`,
          now: now + index,
        } as const;
        return draft ? archiveCommit(draft, "parked", grounds, places) : [];
      }),
    );
    return sifted.map(({ name, action, reason }) => ({ name, action, reason }));
  });
}
