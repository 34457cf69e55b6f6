// The agent's replies, of which an episode keeps the closing one and all `★` blocks.
import { splitReply } from "../words/reply.ts";
import { cleanProse } from "./clean.ts";
import type { OpenEpisode } from "./open-episode.ts";

const MAX_HIGHLIGHTS_OF_A_KIND = 10;
const CANDIDATE_LENGTH = 1500;

/** Most replies are followed by more work, so one waits here, unredacted, until it is needed. */
const unread = new WeakMap<OpenEpisode, string>();

export function addReply(open: OpenEpisode, text: string): void {
  open.finished = true;
  unread.set(open, text);
  if (!text.includes("★")) return;
  for (const { kind, text: block } of splitReply(text).highlights) {
    if (open.highlights.filter((kept) => kept.kind === kind).length >= MAX_HIGHLIGHTS_OF_A_KIND) continue;
    const length = kind === "skill-candidate" ? CANDIDATE_LENGTH : undefined;
    open.highlights.push({ kind, text: cleanProse(block, open.folder, length) });
  }
}

/** Brings `lastReply` up to date. */
export function readLastReply(open: OpenEpisode): void {
  const text = unread.get(open);
  if (text === undefined) return;
  unread.delete(open);
  open.lastReply = { brief: cleanProse(splitReply(text).prose, open.folder), asks: text.slice(-300).includes("?") };
}

/** Work goes on, so the last reply closed nothing. */
export function dropLastReply(open: OpenEpisode): void {
  unread.delete(open);
  open.lastReply = undefined;
  open.finished = false;
}
