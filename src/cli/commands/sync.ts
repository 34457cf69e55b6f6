import type { Command } from "commander";
import { sync } from "../../sharing/sync/sync.ts";
import type { Vault } from "../../vault/vault.ts";
import { confirm } from "../ask.ts";
import { type Flags, onVault } from "../command-spec.ts";
import { narrator, print, printJson } from "../terminal.ts";
import { describeQuestion, describeSync } from "../views/sync.ts";

async function run(vault: Vault, url: string | undefined, options: Flags): Promise<void> {
  const say = narrator(options);
  const report = await sync(vault, {
    url,
    yes: options.yes === true,
    ask(question, remote) {
      const { lines, prompt } = describeQuestion(question, remote);
      for (const line of lines) say(line);
      return confirm(prompt, options);
    },
  });
  if (!report) return say("Nothing was synced.");
  if (options.json) return printJson(report);
  for (const line of describeSync(report)) print(line);
}

export default function define(command: Command): void {
  command
    .argument("[url]", "a private git repository; it is remembered as the vault's origin")
    .option("-y, --yes", "do not ask")
    .option("--json", "print JSON")
    .action(onVault(run));
}
