import type { Command } from "commander";
import { restore } from "../../deciding/reshape.ts";
import { decidesBy } from "../views/decided.ts";

export default function define(command: Command): void {
  command.argument("<name>", "an archived draft or skill");
  decidesBy(command, restore);
}
