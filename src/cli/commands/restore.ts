import type { Command } from "commander";
import { restore } from "../../deciding/reshape.ts";
import { vaultOf } from "../command-spec.ts";
import { printDecided } from "../views/decided.ts";

async function run(name: string, options: { json?: true }, command: Command): Promise<void> {
  printDecided([await restore(await vaultOf(command), name)], options.json);
}

export default function define(command: Command): void {
  command
    .argument("<name>", "an archived draft or skill")
    .option("--json", "print [{name, action, reason}]")
    .action(run);
}
