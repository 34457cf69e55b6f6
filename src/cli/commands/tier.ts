import { Argument, type Command } from "commander";
import type { Skill } from "../../../vault-schema/contents.ts";
import { UserError } from "../../../vault-schema/user-error.ts";
import { setTier } from "../../deciding/tier.ts";
import type { Vault } from "../../vault/vault.ts";
import { type Flags, onVault } from "../command-spec.ts";
import { printDecided } from "../views/decided.ts";

interface Options extends Flags {
  secondOpinion?: true;
}

async function run(vault: Vault, name: string, tier: Skill["tier"], options: Options): Promise<void> {
  if (!options.secondOpinion) return printDecided([await setTier(vault, name, tier)], options.json);
  if (tier !== "archived") throw new UserError("--second-opinion is for archiving a skill", 2);
  await (await import("../dialogs/second-opinion.ts")).retireAfterOpinion(vault, name, options);
}

export default function define(command: Command): void {
  command
    .argument("<name>", "the skill")
    .addArgument(new Argument("<tier>", "linked, found by a search, or put away").choices(["hot", "cold", "archived"]))
    .option("--second-opinion", "before archiving, ask a fresh agent of yours whether to keep, fix or retire it")
    .option("-y, --yes", "send that without asking, and archive the skill whatever the answer")
    .option("--json", "print [{name, action, reason}]")
    .action(onVault(run));
}
