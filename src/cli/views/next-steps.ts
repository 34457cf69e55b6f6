import { ownCommand } from "../../agents/own-command.ts";
import type { Vault } from "../../vault/vault.ts";
import { print, screenWidth, styled } from "../terminal.ts";

export type NextStep = [purpose: string, ...args: string[]];

export const CONNECT: NextStep = ["Connect your agents", "install"];

/** Commands to copy, each after what it is for. */
export function printNextSteps(vault: Vault, steps: NextStep[]): void {
  if (steps.length === 0) return;
  const width = Math.max(...steps.map(([purpose]) => purpose.length)) + 2;
  print();
  for (const [purpose, ...args] of steps) {
    const command = ownCommand(vault, ...args);
    const label = width + command.length > screenWidth() ? `${purpose}\n  ` : purpose.padEnd(width);
    print(styled("dim", label), command);
  }
}
