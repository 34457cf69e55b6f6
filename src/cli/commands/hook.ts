import type { Command } from "commander";
import { HOOK_SCRIPT } from "../../agents/own-command.ts";

/** The hook reads its own arguments. Only `wellworn --vault DIR hook` comes this way; main.ts takes the short one. */
export default function define(command: Command): void {
  command.option("--host <name>", "the host that calls (default: told from its input)").action(async () => {
    await import(new URL(HOOK_SCRIPT, import.meta.url).href);
  });
}
