import type { Command } from "commander";
import { serve } from "../../mcp/server.ts";
import { vaultDirOf } from "../command-spec.ts";

export default function define(command: Command): void {
  command.action(() => serve(vaultDirOf(command)));
}
