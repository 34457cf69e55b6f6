import type { Command } from "commander";
import { merge } from "../../deciding/reshape.ts";
import { decidesBy } from "../views/decided.ts";

export default function define(command: Command): void {
  command
    .argument("<name>", "the draft or skill that goes to the archive")
    .argument("<into>", "the one that gains its steps and text");
  decidesBy(command, merge);
}
