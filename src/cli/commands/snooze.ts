import type { Command } from "commander";
import { DAY, timestamp } from "../../../vault-schema/time.ts";
import { postpone, WAITING_CLAIM } from "../../agents/claims.ts";
import { hasState } from "../../vault/machine-state.ts";
import { settleVault } from "../../writing/change-vault.ts";
import { vaultOf } from "../command-spec.ts";
import { print } from "../terminal.ts";
import { wholeNumber } from "../whole-number.ts";

const MAX_DAYS = 36_500;

async function run(days: number, _: unknown, command: Command): Promise<void> {
  const vault = await vaultOf(command);
  if (!hasState(vault)) await settleVault(vault);
  const until = Date.now() + Math.min(days, MAX_DAYS) * DAY;
  postpone(vault, WAITING_CLAIM, until);
  print(`Waiting drafts are not announced before ${timestamp(until).slice(0, 10)}.`);
}

export default function define(command: Command): void {
  command.argument("[days]", "for how long; 0 ends it", wholeNumber, 14).action(run);
}
