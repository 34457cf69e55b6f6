import type { Command } from "commander";
import { statusLine } from "../../hooks/status-line/line.ts";
import { vaultDirOf } from "../command-spec.ts";

async function run({ after }: { after?: string }, command: Command): Promise<void> {
  // Not through `print`: the person's own line may have colours.
  process.stdout.write(await statusLine({ dir: vaultDirOf(command) }, after));
}

export default function define(command: Command): void {
  command.option("--after <command>", "your own status line, which gets the same input and comes first").action(run);
}
