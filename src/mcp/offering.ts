// A yes must come from the person, so the host asks for it in a dialog of its own, which the model cannot answer.
import type { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { type ElicitRequestFormParams, McpError } from "@modelcontextprotocol/sdk/types.js";
import type { Draft } from "../../vault-schema/contents.ts";
import { ownCommand } from "../agents/own-command.ts";
import { skillPart } from "../authoring/polish-prompt.ts";
import { describeEffects } from "../curator/effects.ts";
import { describeRisk, risksOf } from "../curator/risks.ts";
import { dismissShown, findToShow, promoteShown } from "../deciding/offer.ts";
import { stripControl } from "../redact/control.ts";
import type { Vault } from "../vault/vault.ts";

const PATIENCE_MS = 30 * 60 * 1000;

// With no default, a host that accepts forms by itself has not said yes.
const FORM: ElicitRequestFormParams["requestedSchema"] = {
  type: "object",
  properties: {
    answer: { type: "string", title: "Promote it?", enum: ["yes", "no", "revise"] },
    note: { type: "string", title: "What to change, or why not" },
  },
  required: ["answer"],
};

/** Claude Code shows only the first three lines, so the risks share the second. */
function question(draft: Draft): string {
  const risks = risksOf(draft).map(describeRisk);
  return stripControl(
    [
      draft.revises ? `Promote this change to the skill ${draft.revises}?` : `Make ${draft.name} a skill?`,
      ...(risks.length > 0 ? [`Risk: ${risks.join("; ")}`] : []),
      describeEffects(draft, !draft.edited.text),
      ...draft.files.map((path) => `With the file ${path}`),
      ...draft.removes.map((file) => `Removes ${file}`),
      "",
      skillPart(draft),
    ].join("\n"),
  );
}

/** Nothing if the host has no such dialog, or the person closed it. */
async function ask(server: Server, draft: Draft, signal: AbortSignal): Promise<Record<string, unknown> | undefined> {
  if (!server.getClientCapabilities()?.elicitation?.form) return undefined;
  try {
    const request = { message: question(draft), requestedSchema: FORM };
    const { action, content } = await server.elicitInput(request, { signal, timeout: PATIENCE_MS });
    return action === "accept" ? content : undefined;
  } catch (error) {
    if (error instanceof McpError) return undefined;
    throw error;
  }
}

export async function offerDraft(server: Server, vault: Vault, name: string, signal: AbortSignal): Promise<string> {
  const shown = await findToShow(vault, name);
  const { answer, note = "" } = (await ask(server, shown.draft, signal)) ?? {};
  if (answer === "revise") return `The person wants it revised, and then offered again. ${note || "Ask them how."}`;
  if (answer === "yes" || answer === "no") {
    const decided = await (answer === "yes" ? promoteShown(vault, [shown]) : dismissShown(vault, shown, String(note)));
    const recorded = decided.map(({ action, name, reason }) => `${action} ${name} (${reason})`);
    return `The person said ${answer}. Recorded: ${recorded}.`;
  }
  return [
    `No answer came from the person, so ${shown.draft.name} still waits. Ask them in your reply for yes, no or revise.`,
    "These commands are for them to run. Never run them yourself.",
    `yes: ${ownCommand(vault, "promote", shown.draft.name)}`,
    `no: ${ownCommand(vault, "dismiss", shown.draft.name)}`,
  ].join("\n");
}
