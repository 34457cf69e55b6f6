import type { Command } from "commander";
import { openVault, type Vault, vaultDir } from "../vault/vault.ts";

/** A row of an area's table. The command's own file adds its arguments, options and action, and loads only when named. */
export interface CommandSpec {
  name: string;
  summary: string;
  /** What follows `wellworn` in the example of its help. */
  example: string;
  /** Left out of the help and the manual. */
  hidden?: true;
  load: () => Promise<{ default: (command: Command) => void }>;
}

export function vaultDirOf(command: Command): string {
  return vaultDir(command.optsWithGlobals().vault);
}

export function vaultOf(command: Command): Promise<Vault> {
  return openVault(vaultDirOf(command));
}
