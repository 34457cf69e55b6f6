import type { Command } from "commander";
import { isMendable } from "../../../vault-schema/user-error.ts";
import { claim } from "../../agents/claims.ts";
import { hasState } from "../../vault/machine-state.ts";
import { vaultDirOf } from "../command-spec.ts";
import { warn } from "../terminal.ts";

/** What these print to standard error may reach nobody, or they list the files themselves. */
const SILENT = ["mcp", "hook", "doctor"];

/** Says once which files stay out of git, after whichever command comes first. A session's start does the same. */
export async function tellOfKeptFiles(command: Command): Promise<void> {
  if (SILENT.includes(command.name())) return;
  const vault = { dir: vaultDirOf(command) };
  try {
    if (!hasState(vault)) return;
    const { keptNotices } = await import("../../writing/live/kept-files.ts");
    for (const { key, text } of keptNotices(vault)) if (claim(vault, key, Number.MAX_SAFE_INTEGER)) warn(text);
  } catch (error) {
    // A vault that cannot be opened is for the command itself to report.
    if (!isMendable(error)) throw error;
  }
}
