import type { Command } from "commander";
import { rename } from "../../deciding/reshape.ts";
import { vaultOf } from "../command-spec.ts";
import { printDecided } from "../views/decided.ts";

async function run(name: string, to: string, options: { json?: true }, command: Command): Promise<void> {
  printDecided([await rename(await vaultOf(command), name, to)], options.json);
}

export default function define(command: Command): void {
  command
    .argument("<name>", "a draft or skill")
    .argument("<new-name>", "words joined by hyphens")
    .option("--json", "print [{name, action, reason}]")
    .action(run);
}
