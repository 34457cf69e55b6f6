import type { Command } from "commander";
import { UserError } from "../../../vault-schema/user-error.ts";
import { listFiles } from "../../vault/files.ts";
import { vaultDir } from "../../vault/vault.ts";
import { showDemo } from "../views/demo.ts";

async function run(_: unknown, command: Command): Promise<void> {
  const { vault } = command.optsWithGlobals<{ vault?: string }>();
  const dir = vault && vaultDir(vault);
  if (dir && listFiles(dir, "").length > 0)
    throw new UserError(`${dir} is not empty; the demo needs a vault of its own`, 2);
  await showDemo(dir || undefined);
}

export default function define(command: Command): void {
  command.action(run);
}
