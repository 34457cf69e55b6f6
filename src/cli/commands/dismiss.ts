import type { Command } from "commander";
import { dismiss } from "../../deciding/decide.ts";
import { decidesBy } from "../views/decided.ts";

export default function define(command: Command): void {
  command.argument("<name...>", "the drafts or skills").option("--why <text>", "the reason, for the log");
  decidesBy(command, (vault, names: string[], { why }: { why?: string }) => dismiss(vault, names, why));
}
