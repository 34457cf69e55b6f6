import { type Command, Option } from "commander";
import { curate, rehearseCuration } from "../../curating/curate.ts";
import { isHandbookPath } from "../../handbook/read.ts";
import { catchUp } from "../../scanning/catch-up.ts";
import { readContents } from "../../vault/contents.ts";
import type { Vault } from "../../vault/vault.ts";
import { type Flags, onVault } from "../command-spec.ts";
import { narrator, print, printJson } from "../terminal.ts";
import { pausedNotice, printPlan, warnOfHandbooks, warnOfNotices, warnOfUnreadable } from "../views/plan.ts";

interface Options extends Flags {
  pause?: true;
  resume?: true;
}

async function run(vault: Vault, { dryRun, pause, resume, json }: Options): Promise<void> {
  if (pause || resume) {
    await (await import("../../setup/config.ts")).setSetting(vault, "curator.paused", String(pause === true));
    if (json) printJson([]);
    else print(pause ? pausedNotice(vault) : "The curator is at work again, from its next run.");
    return;
  }
  if (!dryRun) await catchUp(vault);
  const curation = dryRun ? undefined : await curate(vault);
  const plan = dryRun ? await rehearseCuration(vault) : curation;
  if (json) printJson(plan?.items ?? []);
  else if (plan) printPlan(plan, { done: !dryRun });
  if (vault.settings.curator.paused) narrator({ json })(pausedNotice(vault));
  if (curation) warnOfNotices(vault, curation);
  const contents = await readContents(vault);
  warnOfUnreadable(contents.unreadable.filter(({ path }) => isHandbookPath(path)));
  warnOfHandbooks(contents);
}

export default function define(command: Command): void {
  command
    .option("--dry-run", "print the plan and change nothing")
    .addOption(
      new Option("--pause", "stop the curator, also at the start of a session").conflicts(["dryRun", "resume"]),
    )
    .addOption(new Option("--resume", "let the curator decide again").conflicts("dryRun"))
    .option("--json", "print [{name, action, reason}]")
    .action(onVault(run));
}
