import type { Command } from "commander";
import { dismiss } from "../../deciding/decide.ts";
import { vaultOf } from "../command-spec.ts";
import { printDecided } from "../views/decided.ts";

async function run(names: string[], { why, json }: { why?: string; json?: true }, command: Command): Promise<void> {
  printDecided(await dismiss(await vaultOf(command), names, why), json);
}

export default function define(command: Command): void {
  command
    .argument("<name...>", "the drafts or skills")
    .option("--why <text>", "the reason, for the log")
    .option("--json", "print [{name, action, reason}]")
    .action(run);
}
