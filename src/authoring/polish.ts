// Has the person's own agent rewrite a draft. The vault is not locked while the agent works.
import type { Draft } from "../../vault-schema/contents.ts";
import { parseDraft } from "../../vault-schema/draft.ts";
import type { LedgerEntry } from "../../vault-schema/episode.ts";
import { loadTimeFeatures } from "../../vault-schema/skill-spec.ts";
import { UserError } from "../../vault-schema/user-error.ts";
import type { Agent } from "../agents/runner/choose.ts";
import { runAgent } from "../agents/runner/run.ts";
import { entryAt } from "../lookup/find-entry.ts";
import { coreCommands } from "../procedure/index.ts";
import { cleaned, countRedactions, MAX_TEXT_LENGTH, received } from "../redact/agent-text.ts";
import { shorten } from "../text/wording.ts";
import { readContents } from "../vault/contents.ts";
import { findSecretIn } from "../vault/edits.ts";
import type { Vault } from "../vault/vault.ts";
import { changeVault } from "../writing/change-vault.ts";
import { newCommands } from "./new-commands.ts";
import { commandsSeen, polishPrompt, skillIn, skillPart } from "./polish-prompt.ts";
import { rewritten } from "./rewrite.ts";
import { findTargetDraft, reworkCommit } from "./target-draft.ts";

const MAX_NOTE_LENGTH = 4000;

export interface PolishPlan {
  /** As the person gave it. */
  name: string;
  draft: Draft;
  runs: LedgerEntry[];
  note: string;
  /** All that the agent is sent. */
  prompt: string;
}

export async function planPolish(vault: Vault, name: string, given = ""): Promise<PolishPlan> {
  if (given.length > MAX_NOTE_LENGTH) throw new UserError(`the note is over ${MAX_NOTE_LENGTH} characters`, 2);
  const { draft } = findTargetDraft(vault, name, await readContents(vault));
  if (draft.status === "rejected") throw new UserError(`you dismissed ${draft.name}; set its status to draft first`);
  if (draft.text.length > MAX_TEXT_LENGTH) throw new UserError(`${draft.name} is too long to send; split it first`);
  const secret = await findSecretIn(draft.path, draft.text);
  if (secret) throw secret;
  const runs: LedgerEntry[] = [];
  for (const { path } of draft.runs) {
    const entry = await entryAt(vault, path);
    if (entry) runs.push(entry);
  }
  const note = cleaned(given).trim();
  return { name, draft, runs, note, prompt: polishPrompt(draft, runs, note) };
}

/** Why a rewrite cannot be taken, if it cannot. */
function objection(result: Draft, { draft, runs, note }: PolishPlan): string | undefined {
  const seen = runs.flatMap(commandsSeen).map(({ text }) => text);
  const [command] = newCommands(result, { draft, seen, note });
  if (command)
    return `it has a command that is in neither the draft, its evidence nor your note: ${shorten(command, 200)}`;
  if (!note && coreCommands(draft).length > 0 && coreCommands(result).length === 0)
    return "it has none of the draft's steps";
  const feature = loadTimeFeatures(result.text).find(({ text }) => !draft.text.includes(text) && !note.includes(text));
  if (feature) return `${feature.text} ${feature.effect} while the skill loads`;
  const hasLostValue = countRedactions(result.text) > countRedactions(draft.text + note);
  return hasLostValue ? "it has a redacted value where the draft has none" : undefined;
}

function accepted(answer: string, plan: PolishPlan): string {
  const { draft } = plan;
  const file = skillIn(answer);
  if (!file) throw new UserError("it is not a skill file");
  const text = rewritten(draft, received(file, draft.text));
  const reason = objection(parseDraft(draft.path, text), plan);
  if (reason) throw new UserError(reason);
  return text;
}

export interface Polished {
  before: Draft;
  /** The same as `before` if the agent changed nothing. */
  after: Draft;
}

/** Any failure leaves the draft as it was. A rewrite waits for the person, also if they had approved the old text. */
export async function polish(vault: Vault, plan: PolishPlan, agent: Agent): Promise<Polished> {
  const answer = await runAgent(agent, { prompt: plan.prompt });
  return changeVault(vault, async ({ commit }) => {
    const { draft } = findTargetDraft(vault, plan.name, await readContents(vault));
    if (skillPart(draft) !== skillPart(plan.draft) || draft.status !== plan.draft.status) {
      throw new UserError(`${draft.name} changed while the agent worked, so its answer was dropped`);
    }
    let text: string;
    try {
      text = accepted(answer.text, { ...plan, draft });
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      throw new UserError(`the agent's answer was refused and ${draft.name} is as it was: ${error.message}`);
    }
    if (skillPart(parseDraft(draft.path, text)) === skillPart(draft)) return { before: draft, after: draft };
    const asked = plan.note ? `: ${shorten(plan.note.replace(/\s+/g, " "), 300)}` : "";
    const result = await reworkCommit(draft, {
      action: "polish",
      text,
      reason: `you had ${agent.host} rewrite it${asked}`,
    });
    commit([result.commit]);
    return { before: draft, after: result.draft };
  });
}
