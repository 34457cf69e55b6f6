import type { Command } from "commander";
import { shownPath } from "../../agents/own-command.ts";
import { findTranscripts, historyFolders } from "../../capture/discover.ts";
import { vaultOf } from "../command-spec.ts";
import { print } from "../terminal.ts";
import { scanAndCurate } from "../views/first-run.ts";
import { printNextSteps } from "../views/next-steps.ts";

async function run(_: unknown, command: Command): Promise<void> {
  const transcripts = findTranscripts([]);
  if (transcripts.files.length === 0) {
    print(`No agent history was found in ${historyFolders().map(shownPath).join(", ")}.\nSo here is the demo.\n`);
    return (await import("../views/demo.ts")).showDemo();
  }
  const vault = await vaultOf(command);
  const best = await scanAndCurate(vault, transcripts);
  printNextSteps(vault, [
    best ? ["Read the best", "show", best.name] : ["See what was read", "status"],
    ["Browse the vault", "site"],
    ["Connect your agents", "install"],
  ]);
}

export default function define(command: Command): void {
  command.action(run);
}
