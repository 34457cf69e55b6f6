import type { Command } from "commander";
import { split } from "../../deciding/reshape.ts";
import { decidesBy } from "../views/decided.ts";
import { wholeNumber } from "../whole-number.ts";

export default function define(command: Command): void {
  command
    .argument("<name>", "a draft or skill")
    .requiredOption("--at <step>", "the number of the first step that moves", wholeNumber)
    .option("--name <name>", "the new draft's name")
    .option("--description <text>", "what the new draft does, and when to use it");
  decidesBy(command, split);
}
