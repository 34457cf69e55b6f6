import type { Writer } from "../vault/writer.ts";
import { archiveDeletedDrafts } from "./deleted-drafts.ts";

/** Draws the consequences of what a person did to the vault's files, once their edits are committed. */
export async function settleEdits(writer: Writer): Promise<void> {
  await archiveDeletedDrafts(writer);
}
