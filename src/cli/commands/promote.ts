import type { Command } from "commander";
import { describeRisk, risksOf } from "../../curator/risks.ts";
import { promote } from "../../deciding/decide.ts";
import type { Vault } from "../../vault/vault.ts";
import { type Flags, onVault } from "../command-spec.ts";
import { warn } from "../terminal.ts";
import { printDecided } from "../views/decided.ts";

async function run(vault: Vault, names: string[], { json }: Flags): Promise<void> {
  const decided = await promote(vault, names);
  printDecided(decided, json);
  for (const { name, draft } of decided) {
    for (const risk of risksOf(draft)) warn(`Risk in ${name}: ${describeRisk(risk)}`);
  }
}

export default function define(command: Command): void {
  command.argument("<name...>", "the drafts").option("--json", "print [{name, action, reason}]").action(onVault(run));
}
