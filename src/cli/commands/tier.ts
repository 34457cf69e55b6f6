import { Argument, type Command } from "commander";
import type { Skill } from "../../../vault-schema/contents.ts";
import { setTier } from "../../actions/tier.ts";
import { vaultOf } from "../command-spec.ts";
import { printDecided } from "../views/decided.ts";

async function run(name: string, tier: Skill["tier"], { json }: { json?: true }, command: Command): Promise<void> {
  printDecided([await setTier(await vaultOf(command), name, tier)], json);
}

export default function define(command: Command): void {
  command
    .argument("<name>", "the skill")
    .addArgument(new Argument("<tier>", "linked, found by a search, or put away").choices(["hot", "cold", "archived"]))
    .option("--json", "print [{name, action, reason}]")
    .action(run);
}
