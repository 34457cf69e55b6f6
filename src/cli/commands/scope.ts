import type { Command } from "commander";
import { scope } from "../../deciding/reshape.ts";
import { decidesBy } from "../views/decided.ts";

export default function define(command: Command): void {
  command
    .argument("<name>", "a draft, a skill or a line of a handbook")
    .argument("[project...]", "the projects that it applies to; without any, all");
  decidesBy(command, scope);
}
