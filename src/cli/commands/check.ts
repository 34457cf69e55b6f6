import type { Command } from "commander";
import { check } from "../../lifecycle/check/check.ts";
import { vaultOf } from "../command-spec.ts";
import { printJson } from "../terminal.ts";
import { printCheck } from "../views/check.ts";

async function run(target: string | undefined, { json }: { json?: true }, command: Command): Promise<void> {
  const result = await check(await vaultOf(command), target);
  if (json) printJson(result);
  else printCheck(result);
  if (!result.passed) process.exitCode = 2;
}

export default function define(command: Command): void {
  command
    .argument("[name]", "one skill of the vault, or the path of a SKILL.md or of a folder with skills")
    .option("--json", "print {passed, skills, competing}")
    .action(run);
}
