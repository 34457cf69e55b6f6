// Asking the person. A command that would ask, and has no terminal, says what to pass instead.
import { emitKeypressEvents, type Key } from "node:readline";
import { UserError } from "../../vault-schema/user-error.ts";
import { paint, type Span } from "./terminal.ts";

export function hasTerminal(): boolean {
  return process.stdin.isTTY === true && process.stdout.isTTY === true;
}

export function requireTerminal(instead: string): void {
  if (!hasTerminal()) throw new UserError(`there is no terminal to ask in; ${instead}`, 2);
}

/** Waits for one of `keys`, with no Enter. Escape, Ctrl-C and Ctrl-D give nothing. */
export function readKey<T extends string>(keys: T[], ...prompt: Span[]): Promise<T | undefined> {
  const { stdin, stdout } = process;
  emitKeypressEvents(stdin);
  stdin.setRawMode(true).resume();
  stdout.write(paint(...prompt));
  return new Promise((resolve) => {
    function onKey(typed: string | undefined, { name, ctrl }: Key): void {
      const isQuit = name === "escape" || (ctrl === true && (name === "c" || name === "d"));
      const key = keys.find((one) => one === typed?.toLowerCase());
      if (!isQuit && !key) return;
      stdin.off("keypress", onKey).setRawMode(false).pause();
      stdout.write(`${key?.trim() ?? ""}\n`);
      resolve(key);
    }
    stdin.on("keypress", onKey);
  });
}

/** Enter means no. */
export async function confirm(question: string, { yes = false }: { yes?: boolean | undefined }): Promise<boolean> {
  if (yes) return true;
  requireTerminal("pass --yes to go ahead");
  return (await readKey(["y", "n", "\r"], `${question} [y/N] `)) === "y";
}
