import type { Command } from "commander";
import { serve } from "../../mcp/server.ts";
import { vaultDir } from "../../vault/vault.ts";

export default function define(command: Command): void {
  command.action(() => serve(vaultDir(command.optsWithGlobals().vault)));
}
