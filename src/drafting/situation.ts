import type { Draft } from "../../vault-schema/contents.ts";
import { timestamp } from "../../vault-schema/time.ts";
import { dismissedLessons } from "../curator/refused-fixes.ts";
import type { Situation } from "../curator/verdict.ts";
import { readInstalledSkills } from "../lookup/installed-skills.ts";
import { readContents, readDecisions } from "../vault/contents.ts";
import { inspectWorkTree } from "../vault/edits.ts";
import { readHistory, readLogSummary } from "../vault/history.ts";
import { withOwnScripts } from "../vault/own-scripts.ts";
import { hasRepository, type Vault } from "../vault/vault.ts";
import { readDeletedDrafts } from "./deleted-drafts.ts";
import { withRecipeRisks } from "./recipes.ts";
import { readRefusedFixes } from "./refused-fixes.ts";

/** For a writer, whose edits are all committed. */
export async function readSituation(vault: Vault): Promise<Situation> {
  const contents = await withRecipeRisks(vault, withOwnScripts(vault, await readContents(vault)));
  const past = { contents, decisions: await readDecisions(vault), history: readHistory(vault) };
  return {
    ...past,
    installed: contents.drafts.length > 0 ? await readInstalledSkills(vault) : [],
    dismissed: dismissedLessons(past, await readDeletedDrafts(vault, contents)),
    refused: await readRefusedFixes(vault, contents),
    settings: vault.settings,
    now: Date.now(),
  };
}

/** Drafts that came back by a revert or from the archive, as they will be once that is settled. */
function withReturns(vault: Vault, { contents, history }: Situation): Draft[] {
  const isAnyDecided = contents.drafts.some(({ status }) => status !== "draft");
  const { returned } = isAnyDecided ? readLogSummary(vault).unsettled : { returned: {} };
  return contents.drafts.map((draft) => {
    if (draft.status === "draft") return draft;
    if (draft.path in returned && !history.editedAt[draft.path]) return { ...draft, status: "draft" };
    const isRestored =
      draft.status === "rejected" && /^archived_as:/m.test(draft.text) && !history.firstSeen[draft.path];
    return isRestored ? { ...draft, status: "draft", hold: "you restored it" } : draft;
  });
}

/** For a reader: the situation as it will be once the person's edits are committed. */
export async function previewSituation(vault: Vault): Promise<Situation> {
  const situation = await readSituation(vault);
  if (!hasRepository(vault) || situation.contents.drafts.length === 0) return situation;
  for (const path of inspectWorkTree(vault.dir, { readOnly: true, under: ["drafts"] }).edited) {
    if (situation.history.firstSeen[path]) situation.history.editedAt[path] = timestamp(situation.now);
  }
  return { ...situation, contents: { ...situation.contents, drafts: withReturns(vault, situation) } };
}
