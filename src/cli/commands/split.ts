import type { Command } from "commander";
import { split } from "../../deciding/reshape.ts";
import { vaultOf } from "../command-spec.ts";
import { printDecided } from "../views/decided.ts";
import { wholeNumber } from "../whole-number.ts";

interface Options {
  at: number;
  name?: string;
  description?: string;
  json?: true;
}

async function run(name: string, options: Options, command: Command): Promise<void> {
  printDecided([await split(await vaultOf(command), name, options)], options.json);
}

export default function define(command: Command): void {
  command
    .argument("<name>", "a draft or skill")
    .requiredOption("--at <step>", "the number of the first step that moves", wholeNumber)
    .option("--name <name>", "the new draft's name")
    .option("--description <text>", "what the new draft does, and when to use it")
    .option("--json", "print [{name, action, reason}]")
    .action(run);
}
