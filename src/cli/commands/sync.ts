import type { Command } from "commander";
import { sync } from "../../sharing/sync/sync.ts";
import { confirm } from "../ask.ts";
import { vaultOf } from "../command-spec.ts";
import { narrator, print, printJson } from "../terminal.ts";
import { describeQuestion, describeSync } from "../views/sync.ts";

interface Options {
  yes?: true;
  json?: true;
}

async function run(url: string | undefined, options: Options, command: Command): Promise<void> {
  const say = narrator(options);
  const report = await sync(await vaultOf(command), {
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
    .action(run);
}
