import { isCancel, multiselect } from "@clack/prompts";
import type { Draft } from "../../../vault-schema/contents.ts";
import { describeRisk, risksOf } from "../../curator/risks.ts";
import { type Decided, dismiss } from "../../deciding/decide.ts";
import { asShown, promoteShown } from "../../deciding/offer.ts";
import { counted } from "../../text/wording.ts";
import type { Vault } from "../../vault/vault.ts";
import { print, styled, textOf } from "../terminal.ts";
import { readDecisionKey } from "./keys.ts";

/** Lets the person tick several drafts and decide on them at once. Their risks are shown before the choice. */
export async function decideOnMany(vault: Vault, drafts: Draft[]): Promise<Decided[]> {
  const shown = drafts.map((draft) => asShown(vault, draft));
  const options = drafts.map((draft) => ({
    value: draft,
    label: [draft.name, draft.confidence, risksOf(draft).length > 0 && "risky"].filter(Boolean).join("  "),
    hint: textOf(draft.title),
  }));
  const message = "Space ticks a draft, a ticks all, Enter goes on";
  const chosen = await multiselect({ message, options, required: false });
  if (isCancel(chosen) || chosen.length === 0) return [];
  for (const draft of chosen) {
    for (const risk of risksOf(draft)) print(styled("red", `Risk in ${draft.name}: ${describeRisk(risk)}`));
  }
  const key = await readDecisionKey(
    ["p", "d", "b"],
    `${counted(chosen.length, "draft")}: [p]romote  [d]ismiss  [b]ack  `,
  );
  const ticked = shown.filter(({ draft }) => chosen.includes(draft));
  const paths = chosen.map(({ path }) => path);
  if (key === "p") return promoteShown(vault, ticked);
  return key === "d" ? dismiss(vault, paths) : [];
}
