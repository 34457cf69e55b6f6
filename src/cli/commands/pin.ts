import type { Command } from "commander";
import { setPinned } from "../../deciding/tier.ts";
import { decidesBy } from "../views/decided.ts";

export default function define(command: Command): void {
  command.argument("<name>", "the skill").option("--off", "unpin it");
  decidesBy(command, (vault, name: string, { off }: { off?: true }) => setPinned(vault, name, !off));
}
