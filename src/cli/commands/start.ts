import type { Command } from "commander";
import { findTranscripts } from "../../capture/discover.ts";
import { vaultOf } from "../command-spec.ts";
import { print } from "../terminal.ts";
import { showFirstRun } from "../views/first-run.ts";
import { CONNECT, printNextSteps } from "../views/next-steps.ts";
import { noHistoryNotice } from "../views/scan.ts";

async function run(_: unknown, command: Command): Promise<void> {
  const transcripts = findTranscripts([]);
  if (transcripts.files.length === 0) {
    print(`${noHistoryNotice([])}\nSo here is the demo.\n`);
    return (await import("../views/demo.ts")).showDemo();
  }
  const vault = await vaultOf(command);
  printNextSteps(vault, [CONNECT, ...(await showFirstRun(vault, transcripts))]);
}

export default function define(command: Command): void {
  command.action(run);
}
