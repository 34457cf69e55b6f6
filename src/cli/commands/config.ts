import type { Command } from "commander";
import { listSettings } from "../../../vault-schema/settings.ts";
import { getSetting, setSetting } from "../../setup/config.ts";
import type { Vault } from "../../vault/vault.ts";
import { type Flags, onVault } from "../command-spec.ts";
import { printTable } from "../table.ts";
import { print, printJson, styled } from "../terminal.ts";

function shown(value: unknown): string {
  return Array.isArray(value) ? value.join(", ") : String(value);
}

async function run(vault: Vault, key: string | undefined, typed: string | undefined, { json }: Flags): Promise<void> {
  if (key !== undefined) {
    const { exclude } = vault.settings;
    const value = typed === undefined ? getSetting(vault.settings, key) : await setSetting(vault, key, typed);
    if (json) printJson(value);
    else print(typed === undefined ? shown(value) : `${key} is now ${shown(value) || "empty"}`);
    if (typed !== undefined && key.startsWith("exclude."))
      await (await import("../views/exclusions.ts")).warnOfExclusions(vault, exclude);
  } else if (json) {
    printJson(vault.settings);
  } else {
    printTable(
      ["setting", "value", "meaning"],
      listSettings().map(({ key, description }) => [
        key,
        styled("bold", shown(getSetting(vault.settings, key))),
        description,
      ]),
    );
  }
}

export default function define(command: Command): void {
  command
    .argument("[key]", "a setting, such as curator.ready_confidence; without it, all are shown")
    .argument("[value]", "its new value; a list goes between commas, and replaces the old one")
    .option("--json", "print JSON")
    .action(onVault(run));
}
