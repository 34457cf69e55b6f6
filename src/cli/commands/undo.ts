import type { Command } from "commander";
import { chooseDecision, undo } from "../../deciding/undo.ts";
import { listDecisions } from "../../looking/log.ts";
import { checkProjects, currentProject } from "../../lookup/which-project.ts";
import { decisionWord } from "../../text/verdict-words.ts";
import { readContents } from "../../vault/contents.ts";
import { shortId } from "../../vault/log.ts";
import type { Vault } from "../../vault/vault.ts";
import { settleIfPresent } from "../../writing/change-vault.ts";
import { confirm, hasTerminal } from "../ask.ts";
import { type Flags, onVault } from "../command-spec.ts";
import { printProse } from "../prose.ts";
import { print, printJson, warn } from "../terminal.ts";
import { printDecided } from "../views/decided.ts";

interface Options extends Flags {
  project?: string;
}

async function run(vault: Vault, which: string | undefined, { project, dryRun, yes, json }: Options): Promise<void> {
  if (!dryRun) await settleIfPresent(vault);
  if (project !== undefined) await checkProjects(vault, [project], await readContents(vault));
  const decision = chooseDecision(await listDecisions(vault), which, project ?? (await currentProject(vault)));
  const { commit, action, name, by, at, reason } = decision;
  const who = by === "person" ? "you" : `the ${by}`;
  (json ? warn : printProse)(
    `To undo: ${shortId(commit)} ${decisionWord(decision)} ${name}, by ${who} on ${at.slice(0, 10)}: ${reason}`,
  );
  if (dryRun) return json ? printJson([{ name, action, reason }]) : undefined;
  // An undo can be undone, so a script is not stopped; a person who named nothing gets to see the choice.
  if (which === undefined && hasTerminal() && !(await confirm("Undo it?", { yes }))) return print("Nothing changed.");
  printDecided([await undo(vault, commit)], json);
}

export default function define(command: Command): void {
  command
    .argument("[which]", "an id from the log, or a name for its last decision; without it, this project's last")
    .option("--project <name>", "the last decision in this project")
    .option("--dry-run", "only say which decision that is")
    .option("-y, --yes", "do not ask")
    .option("--json", "print [{name, action, reason}]")
    .action(onVault(run));
}
