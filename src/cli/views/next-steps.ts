import { ownCommand } from "../../agents/own-command.ts";
import type { Vault } from "../../vault/vault.ts";
import { print, styled } from "../terminal.ts";

export type NextStep = [purpose: string, ...args: string[]];

/** Commands to copy, each after what it is for. */
export function printNextSteps(vault: Vault, steps: NextStep[]): void {
  if (steps.length === 0) return;
  const width = Math.max(...steps.map(([purpose]) => purpose.length)) + 2;
  print();
  for (const [purpose, ...args] of steps) print(styled("dim", purpose.padEnd(width)), ownCommand(vault, ...args));
}
