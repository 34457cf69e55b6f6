import type { Command } from "commander";
import { planSift, sift } from "../../authoring/sift.ts";
import type { Vault } from "../../vault/vault.ts";
import { onVault } from "../command-spec.ts";
import { type AgentOptions, consentTo, withAgentOptions } from "../dialogs/consent.ts";
import { printTable } from "../table.ts";
import { print, printJson, styled } from "../terminal.ts";
import { printNextSteps } from "../views/next-steps.ts";

async function run(vault: Vault, options: AgentOptions & { project?: string }): Promise<void> {
  const plan = await planSift(vault, options.project);
  if (plan.drafts.length === 0) return options.json ? printJson([]) : print("There is no draft to sift.");
  const agent = await consentTo(vault, plan.prompt, options);
  if (!agent) return;
  const sifted = await sift(vault, plan, agent);
  if (options.json) return printJson(sifted);
  print();
  printTable(
    ["Draft", "Action", "Reason"],
    sifted.map(({ name, action, reason }) => [name, styled(action === "park" ? "yellow" : "green", action), reason]),
  );
  const parked = sifted.find(({ action }) => action === "park");
  if (parked) printNextSteps(vault, [["Bring one back", "restore", parked.name]]);
}

export default function define(command: Command): void {
  withAgentOptions(command.option("--project <name>", "only this project's drafts")).action(onVault(run));
}
