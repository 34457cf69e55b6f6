import type { Command } from "commander";
import { setPinned } from "../../deciding/tier.ts";
import { vaultOf } from "../command-spec.ts";
import { printDecided } from "../views/decided.ts";

async function run(name: string, { off, json }: { off?: true; json?: true }, command: Command): Promise<void> {
  printDecided([await setPinned(await vaultOf(command), name, !off)], json);
}

export default function define(command: Command): void {
  command
    .argument("<name>", "the skill")
    .option("--off", "unpin it")
    .option("--json", "print [{name, action, reason}]")
    .action(run);
}
