import type { Command } from "commander";
import { DAY, timestamp } from "../../../vault-schema/time.ts";
import { postpone, WAITING_CLAIM } from "../../agents/claims.ts";
import { hasState } from "../../vault/machine-state.ts";
import type { Vault } from "../../vault/vault.ts";
import { settleVault } from "../../writing/change-vault.ts";
import { onVault } from "../command-spec.ts";
import { print } from "../terminal.ts";
import { wholeNumber } from "../whole-number.ts";

const MAX_DAYS = 36_500;

async function run(vault: Vault, days: number): Promise<void> {
  if (!hasState(vault)) await settleVault(vault);
  const until = Date.now() + Math.min(days, MAX_DAYS) * DAY;
  postpone(vault, WAITING_CLAIM, until);
  print(`Waiting drafts are not announced before ${timestamp(until).slice(0, 10)}.`);
}

export default function define(command: Command): void {
  command.argument("[days]", "for how long; 0 ends it", wholeNumber, 14).action(onVault(run));
}
