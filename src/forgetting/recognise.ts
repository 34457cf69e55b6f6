// How a machine knows a guessable string again, of which the tombstone says nothing.
import { randomBytes } from "node:crypto";
import { ledgerId, parseEpisode } from "../../vault-schema/ledger-entry.ts";
import { timestamp } from "../../vault-schema/time.ts";
import type { Tombstone } from "../../vault-schema/tombstone.ts";
import { ifReadable } from "../../vault-schema/user-error.ts";
import type { Forgetting } from "../capture/forgetting.ts";
import { readKeyed, writeKeyed } from "../vault/cache.ts";
import { readText } from "../vault/files.ts";
import { git, tryGit } from "../vault/git.ts";
import { saveLocalPhrases, withLocalPhrases } from "../vault/local-phrases.ts";
import type { Vault } from "../vault/vault.ts";
import { episodePairs, printsBehindBlanks } from "./blanks.ts";
import { forgettingBy } from "./episodes.ts";
import { fingerprint, phraseFinder, tagOf } from "./phrases.ts";
import { FORGOTTEN, readTombstones } from "./tombstones.ts";

export function newTombstone(): Tombstone {
  const id = randomBytes(6).toString("hex");
  return {
    id,
    at: timestamp(Date.now()),
    episodes: [],
    projects: [],
    places: [],
    phrases: [],
    guessable: false,
    seals: [],
  };
}

/** By episode id. An entry that gets such a blank later comes from a machine that has the transcript and the string. */
function entriesWithBlanks(vault: Vault, tombstones: Tombstone[]): Map<string | undefined, string> {
  const patterns = tombstones.flatMap(({ id }) => ["-e", `redacted:${tagOf(id)}`]);
  const search = (): string[] =>
    String(tryGit(vault.dir, ["grep", "-lzF", ...patterns, "--", "ledger"]).stdout).split("\0");
  const key = patterns.join();
  const paths = readKeyed<string[]>(vault, "blanked", key) ?? writeKeyed(vault, "blanked", key, search());
  return new Map(paths.map((path) => [ledgerId(path), path]));
}

/** For a scan. In a new clone of the vault, the transcripts tell what the ledger's blanks stand for. */
export function forgettingIn(vault: Vault, tombstones: Tombstone[]): Forgetting {
  const unknown = tombstones.filter(({ guessable, localPhrases }) => guessable && !localPhrases?.length);
  let forgetting = forgettingBy(tombstones);
  return {
    ids: forgetting.ids,
    filter: (episode) => forgetting.filter(episode),
    touches: (text, where) => forgetting.touches(text, where),
    beforeFiltering(episodes) {
      if (unknown.length === 0 || episodes.length === 0) return;
      const paths = entriesWithBlanks(vault, unknown);
      const pairs = episodes.flatMap((fresh) => {
        const path = paths.get(fresh.id);
        const stored = path && ifReadable(() => parseEpisode(path, readText(vault.dir, path) ?? ""));
        return stored ? episodePairs(fresh, stored) : [];
      });
      if (pairs.length === 0) return;
      saveLocalPhrases(
        vault,
        unknown.map((one) => ({ ...one, localPhrases: printsBehindBlanks(one, pairs) })),
      );
      forgetting = forgettingBy(withLocalPhrases(vault, tombstones));
    },
  };
}

/**
 * A machine that could not know a forgotten string may push it. It is then forgotten anew, which leaves the blanks from
 * which that machine learns it. None if the commits in `range` hold no such string.
 */
export async function tombstonesForReturned(vault: Vault, dir: string, range: string): Promise<Tombstone[]> {
  const known = (await readTombstones(vault)).filter(({ localPhrases }) => localPhrases?.length);
  if (known.length === 0) return [];
  const options = ["-p", "-U0", "--no-renames", "--format=%w(0,4,4)%B"];
  const log = git(dir, ["log", ...options, range, "--", ".", `:!${FORGOTTEN}`]);
  const finder = phraseFinder(known);
  if (!finder.isIn(log.match(/^(?:\+| {4}).*/gm)?.join("\n") ?? "")) return [];
  const tombstone = newTombstone();
  return [
    { ...tombstone, guessable: true, localPhrases: finder.met().map((phrase) => fingerprint(tombstone.id, phrase)) },
  ];
}
