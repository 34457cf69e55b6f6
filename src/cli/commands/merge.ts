import type { Command } from "commander";
import { merge } from "../../deciding/reshape.ts";
import { vaultOf } from "../command-spec.ts";
import { printDecided } from "../views/decided.ts";

async function run(name: string, into: string, options: { json?: true }, command: Command): Promise<void> {
  printDecided([await merge(await vaultOf(command), name, into)], options.json);
}

export default function define(command: Command): void {
  command
    .argument("<name>", "the draft or skill that goes to the archive")
    .argument("<into>", "the one that gains its steps and text")
    .option("--json", "print [{name, action, reason}]")
    .action(run);
}
