import type { Command } from "commander";
import type { Vault } from "../../vault/vault.ts";
import { onVault } from "../command-spec.ts";
import { type AgentOptions, withAgentOptions } from "../dialogs/consent.ts";
import { polishAndShow } from "../dialogs/polish.ts";
import { printNextSteps } from "../views/next-steps.ts";

async function run(vault: Vault, name: string, options: AgentOptions & { note?: string }): Promise<void> {
  const polished = await polishAndShow(vault, name, options);
  if (!polished || options.json) return;
  printNextSteps(vault, [
    ["Promote it", "promote", polished],
    ["Take it back", "undo", polished],
  ]);
}

export default function define(command: Command): void {
  command.argument("<name>", "a draft, or a skill to draft a revision of").option("--note <text>", "what to change");
  withAgentOptions(command).action(onVault(run));
}
