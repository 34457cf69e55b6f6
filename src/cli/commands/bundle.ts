import { dirname } from "node:path";
import { type Command, Option } from "commander";
import { pathWord, shellQuote, shownPath } from "../../agents/own-command.ts";
import { type BundleOptions, bundle } from "../../sharing/bundle/bundle.ts";
import { counted } from "../../text/wording.ts";
import type { Vault } from "../../vault/vault.ts";
import { type Flags, onVault } from "../command-spec.ts";
import { print, printJson, styled, warn } from "../terminal.ts";
import { confirmDoubts, printAlterations } from "../views/outgoing.ts";

async function run(vault: Vault, names: string[], options: BundleOptions & Flags): Promise<void> {
  const result = await bundle(vault, names, options, async (skill) => !options.json && confirmDoubts(skill));
  const { bundled, refused, plugin } = result;
  if (refused.length > 0) process.exitCode = 2;
  if (options.json) return printJson(result);
  const width = Math.max(...bundled.map(({ name }) => name.length));
  for (const skill of bundled) {
    print(styled("bold", skill.name.padEnd(width)), "  ", styled("dim", shownPath(skill.path)));
    printAlterations(skill);
  }
  for (const { name, reason } of refused) warn(`Refused ${name}: ${reason}`);
  print(`\n${counted(bundled.length, "skill")} bundled${refused.length > 0 ? `, ${refused.length} refused` : ""}.`);
  if (!plugin) return;
  print("\nTo install it in Claude Code:");
  print(`  claude plugin marketplace add ${pathWord(dirname(dirname(plugin.folder)))}`);
  print(`  claude plugin install ${shellQuote(plugin.id)}`);
}

export default function define(command: Command): void {
  const format = new Option("--format <format>", "a zip for each skill, or a plugin with a marketplace file");
  command
    .argument("[name...]", "only these skills; without any, every live one")
    .requiredOption("--out <dir>", "the folder to write to")
    .addOption(format.choices(["upload", "plugin"]).default("upload"))
    .option("--project <name>", "only the skills that apply to this project")
    .option("--name <name>", "the plugin's name (default: team-skills, or <project>-skills)")
    .option("--confirm <name...>", "these skills hold no password, although an operand looks like one")
    .option("--json", "print {bundled, refused, plugin}")
    .action(onVault(run));
}
