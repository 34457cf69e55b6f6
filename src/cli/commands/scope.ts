import type { Command } from "commander";
import { scope } from "../../deciding/reshape.ts";
import { vaultOf } from "../command-spec.ts";
import { printDecided } from "../views/decided.ts";

async function run(name: string, projects: string[], options: { json?: true }, command: Command): Promise<void> {
  printDecided([await scope(await vaultOf(command), name, projects)], options.json);
}

export default function define(command: Command): void {
  command
    .argument("<name>", "a draft or skill")
    .argument("[project...]", "the projects that it applies to; without any, all")
    .option("--json", "print [{name, action, reason}]")
    .action(run);
}
