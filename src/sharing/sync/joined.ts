// What neither machine could know until the two ledgers were one.
import { remove } from "../../../vault-schema/change.ts";
import { isEditedEntry } from "../../../vault-schema/ledger-entry.ts";
import { storedIn } from "../../capture/record.ts";
import { coveredFragments } from "../../capture/versions.ts";
import { readText } from "../../vault/files.ts";
import { listShards } from "../../vault/ledger.ts";
import type { Writer } from "../../vault/writer.ts";

/** As in a scan, an entry that the person has edited stays. */
export async function dropCoveredFragments({ vault, commit }: Writer): Promise<void> {
  const covered = coveredFragments(await storedIn(vault, listShards(vault)));
  const changes = covered.flatMap(({ path }) => (isEditedEntry(readText(vault.dir, path) ?? "") ? [] : remove(path)));
  if (changes.length > 0)
    commit([{ kind: "sync", summary: "drop the fragments whose whole episode has arrived", changes }]);
}
