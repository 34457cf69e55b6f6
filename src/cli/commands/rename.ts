import type { Command } from "commander";
import { rename } from "../../deciding/reshape.ts";
import { decidesBy } from "../views/decided.ts";

export default function define(command: Command): void {
  command.argument("<name>", "a draft or skill").argument("<new-name>", "words joined by hyphens");
  decidesBy(command, rename);
}
