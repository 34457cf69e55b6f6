import { dropRefusedFixes } from "../drafting/refused-fixes.ts";
import type { Vault } from "../vault/vault.ts";
import { hasRepository } from "../vault/vault.ts";
import { type WriteOptions, type Writer, writeVault } from "../vault/writer.ts";
import { settleEdits } from "./by-hand/settle-edits.ts";
import { followLocalFiles } from "./live/follow-local-files.ts";
import { keepLive } from "./live/keep-live.ts";
import { holdLinkEdits } from "./live/link-edits.ts";

export async function settleBefore(writer: Writer): Promise<void> {
  await followLocalFiles(writer.vault);
  await settleEdits(writer);
  await holdLinkEdits(writer);
}

export async function followAfter(writer: Writer): Promise<void> {
  await dropRefusedFixes(writer);
  await keepLive(writer);
}

/** How every action writes: the person's edits are settled first, and the hosts follow last. `work` may run more than once. */
export function changeVault<T>(
  vault: Vault,
  work: (writer: Writer) => T | Promise<T>,
  options?: WriteOptions,
): Promise<T> {
  return writeVault(
    vault,
    async (writer) => {
      await settleBefore(writer);
      const result = await work(writer);
      await followAfter(writer);
      return result;
    },
    options,
  );
}

/** Commits the person's edits and brings the hosts in line, with no change of its own. Creates the vault if need be. */
export function settleVault(vault: Vault, options?: WriteOptions): Promise<void> {
  return changeVault(vault, () => {}, options);
}

/** The same for a command that must not create one. */
export async function settleIfPresent(vault: Vault): Promise<void> {
  if (hasRepository(vault)) await settleVault(vault);
}
