// A tombstone lies in the first commit of a history that has been rewritten for it, and so in every later one. A
// history whose first commit lacks it is from before that `forget`.
import type { Tombstone } from "../../vault-schema/tombstone.ts";
import { faultText, UserError } from "../../vault-schema/user-error.ts";
import { git } from "../vault/git.ts";
import { withLocalPhrases } from "../vault/local-phrases.ts";
import { readNotesIn } from "../vault/note-cache.ts";
import { filesAt } from "../vault/revisions.ts";
import type { Vault } from "../vault/vault.ts";

export const FORGOTTEN = "forgotten/";

export function tombstonePath({ id }: Pick<Tombstone, "id">): string {
  return `${FORGOTTEN}${id}.md`;
}

async function parseTombstone(path: string, text: string): Promise<Tombstone> {
  return (await import("../../vault-schema/tombstone.ts")).parseTombstone(path, text);
}

/** Those that a scan obeys. One that cannot be read stops it, since what it hides would come back. */
export async function readTombstones(vault: Vault): Promise<Tombstone[]> {
  const { values, unreadable } = await readNotesIn(vault, FORGOTTEN.slice(0, -1), parseTombstone);
  if (unreadable[0]) throw new UserError(faultText(unreadable[0]));
  return withLocalPhrases(vault, values);
}

async function tombstonesByRoot(dir: string, revision: string): Promise<Tombstone[][]> {
  const roots = git(dir, ["rev-list", "--max-parents=0", revision, "--"]).trim().split("\n");
  const inRoot = (root: string): Promise<Tombstone[]> =>
    Promise.all(filesAt(dir, root, [FORGOTTEN]).map(({ path, content }) => parseTombstone(path, String(content))));
  return Promise.all(roots.map(inRoot));
}

/**
 * The tombstones of the history at `other` for which the one at `revision` has not been rewritten. Two histories may be
 * merged only when this is empty both ways. Each comes with the guessable strings that the two histories show it to have blanked.
 */
export async function tombstonesLacking(dir: string, revision: string, other: string): Promise<Tombstone[]> {
  const [own, theirs] = [await tombstonesByRoot(dir, revision), await tombstonesByRoot(dir, other)];
  const distinct = new Map(theirs.flat().map((tombstone) => [tombstone.id, tombstone]));
  const lacking = [...distinct.values()].filter(({ id }) => !own.every((root) => root.some((one) => one.id === id)));
  if (!lacking.some(({ guessable }) => guessable)) return lacking;
  return (await import("./blanked-files.ts")).withBlankedStrings(dir, revision, other, lacking);
}
