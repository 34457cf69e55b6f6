// Carries out a run of the curator that was worked out ahead.
import { dated, type Undated } from "../../curator/changes/undated.ts";
import { resolveCommit } from "../../vault/git.ts";
import type { Vault } from "../../vault/vault.ts";
import { type WriteOptions, writeVault } from "../../vault/writer.ts";
import { type Foreseen, keepLive } from "../live/keep-live.ts";

export interface Prepared {
  head: string;
  work: Undated;
  after: Foreseen;
}

/** False, with nothing decided, if the vault has had a commit or an edit since. */
export function carryOutPrepared(
  vault: Vault,
  { head, work, after }: Prepared,
  options: WriteOptions,
): Promise<boolean> {
  return writeVault(
    vault,
    async (writer) => {
      if (resolveCommit(vault.dir, "HEAD") !== head) return false;
      writer.commit(dated(work, Date.now()));
      await keepLive(writer, after);
      return true;
    },
    options,
  );
}
