import type { Command } from "commander";
import { openVault, type Vault, vaultDir } from "../vault/vault.ts";

/** A row of an area's table. The command's own file adds its arguments, options and action, and loads only when named. */
export interface CommandSpec {
  name: string;
  summary: string;
  /** What follows `wellworn` in the example of its help. */
  example: string;
  /** Among the few that `--help` lists. */
  everyday?: true;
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

/** Options that many commands have, with one meaning. */
export interface Flags {
  dryRun?: true;
  yes?: true;
  json?: true;
}

/** An action that is given the open vault, and then the command's arguments and options. */
export function onVault<Args extends unknown[]>(run: (vault: Vault, ...args: Args) => Promise<unknown>): Action<Args> {
  return async function (...args) {
    const [vault, { project }] = [await vaultOf(this), this.opts()];
    if (typeof project === "string") {
      this.setOptionValue("project", await (await import("../lookup/which-project.ts")).projectNamed(vault, project));
    }
    await run(vault, ...args);
  };
}

type Action<Args extends unknown[]> = (this: Command, ...args: Args) => Promise<void>;
