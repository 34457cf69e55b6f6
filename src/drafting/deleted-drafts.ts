// A draft that a person deletes is rejected. Its last text goes to the archive, where it keeps scans from writing it again.
import type { Contents, Draft } from "../../vault-schema/contents.ts";
import { attachmentsFolder } from "../../vault-schema/layout.ts";
import { freePlaces } from "../curator/places.ts";
import { readContents, readDecisions } from "../vault/contents.ts";
import { byHand } from "../vault/decision-log.ts";
import { listFiles } from "../vault/files.ts";
import { readHistory } from "../vault/history.ts";
import { readRemovedNotes } from "../vault/note-cache.ts";
import type { Vault } from "../vault/vault.ts";
import type { Writer } from "../vault/writer.ts";

async function parseDraft(path: string, text: string): Promise<Draft> {
  return (await import("../../vault-schema/draft.ts")).parseDraft(path, text);
}

/** Drafts that a person deleted, as they last were, unless the same draft lies elsewhere in the vault. */
export async function readDeletedDrafts(vault: Vault, contents: Contents): Promise<Draft[]> {
  const values = await readRemovedNotes(vault, "deleted", Object.entries(readHistory(vault).deleted), parseDraft);
  const present = new Set(
    [...contents.drafts, ...contents.skills, ...contents.archive, ...contents.unreadable].map(({ id }) => id),
  );
  const gone = values.filter(({ id }) => !present.has(id));
  if (!gone.some(({ archived }) => archived)) return gone;
  // Its project may have been renamed since it was cleared out of the archive, which only its decisions follow.
  const decisions = await readDecisions(vault);
  return gone.map((draft) => {
    const decision = draft.archived && decisions.findLast(({ id }) => id === draft.id);
    return decision ? { ...draft, projects: decision.projects } : draft;
  });
}

export async function archiveDeletedDrafts({ vault, commit }: Writer): Promise<void> {
  const contents = await readContents(vault);
  const deleted = await readDeletedDrafts(vault, contents);
  // One that is gone from the archive too was cleared out on purpose.
  const cleared = new Set(deleted.filter(({ archived }) => archived).map(({ id }) => id));
  const rejected = deleted
    .filter(({ id }) => !cleared.has(id))
    .map((draft) => ({ ...draft, files: listFiles(vault.dir, attachmentsFolder(draft.path), { hidden: true }) }));
  if (rejected.length === 0) return;
  const { archiveCommit } = await import("../curator/changes/archive.ts");
  const places = freePlaces(contents);
  const grounds = { by: "person", reason: "you deleted it", now: Date.now() } as const;
  commit(rejected.map((draft) => byHand(archiveCommit(draft, "rejected", grounds, places), draft.path)));
}
