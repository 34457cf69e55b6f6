import { ownCommand } from "../../agents/own-command.ts";
import type { Starter } from "../../setup/starters.ts";
import type { Vault } from "../../vault/vault.ts";
import { print, styled } from "../terminal.ts";

/** The first sentence of its description. */
export function purposeOf({ draft }: Starter): string {
  return draft.description.split(". ", 1)[0] ?? "";
}

export function printStarters(vault: Vault, starters: Starter[]): void {
  if (starters.length === 0) return;
  const width = Math.max(...starters.map(({ name }) => name.length));
  print(styled("bold", "Starter skills"));
  for (const starter of starters) {
    const { name, state } = starter;
    if (state === "new") print(styled("green", `+ ${name.padEnd(width)}`), `  ${purposeOf(starter)}`);
    else {
      const archived = `is archived; to have it back: ${ownCommand(vault, "restore", name)}`;
      print(styled("dim", `  ${name.padEnd(width)}  ${state === "present" ? "is in the vault already" : archived}`));
    }
  }
  print();
}
