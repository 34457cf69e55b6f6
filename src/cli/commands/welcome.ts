// `wellworn` alone, on a terminal. With no vault yet, it leads from the first scan to connected agents.
import type { Command } from "commander";
import { hasRepository } from "../../vault/vault.ts";
import { onVault } from "../command-spec.ts";
import { showStatus } from "./status.ts";

export default function define(command: Command): void {
  command.action(
    onVault(async (vault) =>
      hasRepository(vault) ? showStatus(vault, {}) : (await import("../dialogs/welcome.ts")).welcome(vault),
    ),
  );
}
