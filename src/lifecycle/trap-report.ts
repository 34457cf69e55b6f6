// Whether a handbook's traps strike less often since their lines went live.
import { appliesTo, type Contents, type Draft } from "../../vault-schema/contents.ts";
import { shortHash } from "../../vault-schema/short-hash.ts";
import { groupBy, sum } from "../../vault-schema/tally.ts";
import { isAfter } from "../../vault-schema/time.ts";
import { handbooksIn } from "../handbook/read.ts";
import { cached } from "../vault/cache.ts";
import { listShards, readShard } from "../vault/ledger.ts";
import type { Vault } from "../vault/vault.ts";
import { countStrikes, trapOf } from "./use/strikes.ts";

export interface Period {
  sessions: number;
  strikes: number;
  /** Null without a session. */
  perSession: number | null;
}

export interface TrapReport {
  /** Of its note. */
  name: string;
  handbook: string;
  line: string;
  liveSince: string;
  /** By when each session began. */
  before: Period;
  after: Period;
}

interface Count {
  note: Draft;
  session: string;
  started: string;
  strikes: number;
}

async function readCounts(vault: Vault, notes: Draft[]): Promise<Count[]> {
  const counts: Count[] = [];
  for (const shard of listShards(vault)) {
    const own = notes.filter((note) => appliesTo(note, shard.project));
    if (own.length === 0) continue;
    const traps = own.map(trapOf);
    const [name, key] = [shard.folder.replace("ledger", "strikes"), shard.tree + shortHash(JSON.stringify(traps))];
    const sessions = await cached(vault, name, key, async () => countStrikes(await readShard(vault, shard), traps));
    for (const { strikes, ...session } of sessions)
      counts.push(...own.map((note, index) => ({ note, ...session, strikes: strikes[index] ?? 0 })));
  }
  return counts;
}

function periodOf(sessions: Count[][]): Period {
  const strikes = sum(sessions.flat().map((count) => count.strikes));
  return { sessions: sessions.length, strikes, perSession: sessions.length > 0 ? strikes / sessions.length : null };
}

/** A line that a person typed or edited has no note, and so neither an error to look for nor a date. */
export async function reportTraps(vault: Vault, contents: Contents): Promise<TrapReport[]> {
  const traps = handbooksIn(contents).flatMap(({ skill, lines }) =>
    lines.flatMap(({ section, text, note }) =>
      section === "traps" && note?.archived?.at
        ? { note, handbook: skill.name, line: text, liveSince: note.archived.at }
        : [],
    ),
  );
  const counts = groupBy(
    await readCounts(
      vault,
      traps.map(({ note }) => note),
    ),
    ({ note }) => note,
  );
  return traps.map(({ note, ...trap }) => {
    // A session may span two months, and its first part tells when it began.
    const sessions = [...groupBy(counts.get(note) ?? [], ({ session }) => session).values()];
    const isEarlier = ([first]: Count[]): boolean => isAfter(trap.liveSince, first?.started);
    const [before, after] = [sessions.filter(isEarlier), sessions.filter((session) => !isEarlier(session))];
    return { name: note.name, ...trap, before: periodOf(before), after: periodOf(after) };
  });
}
