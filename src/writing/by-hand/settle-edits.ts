import { isRetirement } from "../../../vault-schema/contents.ts";
import { archiveDeletedDrafts } from "../../drafting/deleted-drafts.ts";
import { readKeyed, writeKeyed } from "../../vault/cache.ts";
import { readContents } from "../../vault/contents.ts";
import { readLogSummary } from "../../vault/history.ts";
import { isPurgeDue, purge } from "../../vault/purge.ts";
import type { Writer } from "../../vault/writer.ts";

/** Draws the consequences of what a person did to the vault's files, once their edits are committed. */
export async function settleEdits(writer: Writer): Promise<void> {
  const { vault } = writer;
  if (isPurgeDue(vault.dir)) purge(vault.dir);
  const { head = "", history, unsettled } = readLogSummary(vault);
  const isReverted = Object.keys({ ...unsettled.returned, ...unsettled.unarchived }).length > 0;
  // Edits with no consequences stay unsettled until the next decision, and need not be looked at again.
  if ((unsettled.base || isReverted) && !readKeyed(vault, "settled", head)) {
    await (await import("./index.ts")).settleByHand(writer, unsettled);
    writeKeyed(vault, "settled", head, true);
  }
  if (Object.keys(history.deleted).some((path) => path.startsWith("drafts/"))) await archiveDeletedDrafts(writer);
  const contents = await readContents(vault);
  const revisions = contents.drafts.filter((draft) => draft.revises && !isRetirement(draft));
  if (revisions.length > 0) (await import("./follow-revised.ts")).followRevised(writer, revisions, contents);
}
