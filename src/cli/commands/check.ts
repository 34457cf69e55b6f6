import type { Command } from "commander";
import { check } from "../../lifecycle/check/check.ts";
import type { Vault } from "../../vault/vault.ts";
import { type Flags, onVault } from "../command-spec.ts";
import { printJson } from "../terminal.ts";
import { printCheck } from "../views/check.ts";

async function run(vault: Vault, target: string | undefined, { json }: Flags): Promise<void> {
  const result = await check(vault, target);
  if (json) printJson(result);
  else printCheck(result);
  if (!result.passed) process.exitCode = 2;
}

export default function define(command: Command): void {
  command
    .argument("[name]", "one skill of the vault, or the path of a SKILL.md, a folder with skills or an AGENTS.md")
    .option("--json", "print {passed, skills, competing, contradicted}")
    .action(onVault(run));
}
