// The files that a `forget` blanked, each beside the version that a history from before it still holds.

import { ledgerId } from "../../vault-schema/ledger-entry.ts";
import { groupBy } from "../../vault-schema/tally.ts";
import type { Tombstone } from "../../vault-schema/tombstone.ts";
import { readCommits, withContents } from "../vault/rewrite-history.ts";
import { mayBeRenamed, printsBehindBlanks, type TextPair } from "./blanks.ts";
import { tagOf } from "./phrases.ts";

/** A rewritten commit has the authors and dates of the one that it replaces. */
function blankedFiles(dir: string, before: string, after: string, tags: string[]): TextPair[] {
  const oldCommits = groupBy(readCommits(dir, [before]), ({ signatures }) => signatures);
  const isBlanked = (text: string): boolean =>
    tags.some((tag) => text.includes(`redacted:${tag}`) || text.includes(`redacted-${tag}`));

  const pairs: TextPair[] = [];
  const commits = readCommits(dir, [after]);
  const signaturesOf = new Map(
    commits.flatMap(({ entries, signatures }) => entries.map((entry) => [entry, signatures] as const)),
  );
  for (const { message, signatures } of commits.filter(({ message }) => isBlanked(message))) {
    pairs.push(...(oldCommits.get(signatures) ?? []).map((old) => ({ before: old.message, after: message })));
  }
  for (const [entry, content] of withContents(
    dir,
    [...signaturesOf.keys()].filter(({ blob }) => blob),
  )) {
    const [text, id] = [content.toString(), ledgerId(entry.path)];
    if (!isBlanked(`${entry.path}\n${text}`)) continue;
    const olds = (oldCommits.get(signaturesOf.get(entry) ?? "") ?? [])
      .flatMap(({ entries }) => entries)
      .filter(({ path, blob }) => blob && (id ? ledgerId(path) === id : mayBeRenamed(path, entry.path)));
    for (const [{ path }, old] of withContents(dir, olds)) {
      pairs.push({ before: `${path}\n${old}`, after: `${entry.path}\n${text}` });
    }
  }
  return pairs.filter((pair) => pair.before.split("\n").length === pair.after.split("\n").length);
}

/** The tombstones, each with the guessable strings that the history at `before` holds in place of its blanks. */
export function withBlankedStrings(dir: string, before: string, after: string, tombstones: Tombstone[]): Tombstone[] {
  const pairs = blankedFiles(
    dir,
    before,
    after,
    tombstones.map(({ id }) => tagOf(id)),
  );
  return tombstones.map((one) => (one.guessable ? { ...one, localPhrases: printsBehindBlanks(one, pairs) } : one));
}
