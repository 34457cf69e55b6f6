import { type Command, Option } from "commander";
import { readRecord } from "../../agents/connections.ts";
import { shownPath } from "../../agents/own-command.ts";
import { wiringOf } from "../../hosts/adapters.ts";
import { connectionsIn, planUninstall, uninstall } from "../../setup/uninstall.ts";
import { counted } from "../../text/wording.ts";
import type { Vault } from "../../vault/vault.ts";
import { onVault } from "../command-spec.ts";
import { print, printJson } from "../terminal.ts";
import { printDiff, reportFaults, wiringJson } from "../views/wiring.ts";
import { scopeOf, type WiringOptions, withWiringOptions } from "../wiring-options.ts";

async function run(vault: Vault, options: WiringOptions): Promise<void> {
  const connections = connectionsIn(vault, scopeOf(options));
  const selfConnected = readRecord(vault).connections.filter(({ by }) => by === "hook");
  const pluginRemovals = new Set(selfConnected.flatMap(({ host }) => wiringOf(host).removePlugin ?? []));
  const done = options.dryRun ? undefined : await uninstall(vault, connections);
  const wiring = done ?? planUninstall(vault, connections);
  if (options.json) printJson({ ...wiringJson(wiring), links: done?.links });
  else if (done && done.changes.length + done.links === 0)
    print(`There was nothing to remove. The vault stays in ${shownPath(vault.dir)}.`);
  else {
    printDiff(wiring.changes);
    const what =
      done && `Taken out of ${counted(done.changes.length, "file")}, and ${counted(done.links, "link")} removed`;
    print(what ? `${what}. The vault stays in ${shownPath(vault.dir)}.` : "Dry run, nothing changed.");
    for (const removal of pluginRemovals) print(`If you use the plugin, remove it too: ${removal}`);
  }
  reportFaults(wiring);
}

export default function define(command: Command): void {
  // It asks nothing, but a script that installs with --yes will pass it here too.
  withWiringOptions(command).addOption(new Option("-y, --yes").hideHelp()).action(onVault(run));
}
