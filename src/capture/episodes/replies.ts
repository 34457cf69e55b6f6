// The agent's replies, of which an episode keeps the closing one and all `★` blocks.
import { redact } from "../../redact/index.ts";
import { announcementIn, mayAnnounce } from "../words/announcement.ts";
import { splitReply } from "../words/reply.ts";
import { cleanDescription, cleanProse } from "./clean.ts";
import type { OpenEpisode } from "./open-episode.ts";

const MAX_HIGHLIGHTS_OF_A_KIND = 10;
const CANDIDATE_LENGTH = 1500;

/** Most replies are followed by more work or by a later answer, so they wait here, unredacted, until they are needed. */
const unreadReplies = new WeakMap<OpenEpisode, string>();
const unreadAnswers = new WeakMap<OpenEpisode, string>();

export function addReply(open: OpenEpisode, text: string): void {
  open.finished = true;
  unreadReplies.set(open, text);
  const announced = open.host === "codex" && mayAnnounce(text) && announcementIn(redact(text));
  if (announced) open.announced = cleanDescription(announced, open.folder);
  if (!text.includes("★")) return;
  for (const { kind, text: block } of splitReply(text).highlights) {
    if (open.highlights.filter((kept) => kept.kind === kind).length >= MAX_HIGHLIGHTS_OF_A_KIND) continue;
    const length = kind === "skill-candidate" ? CANDIDATE_LENGTH : undefined;
    open.highlights.push({ kind, text: cleanProse(block, open.folder, length) });
  }
}

/** Whether the last reply ended in a question. */
export function asks(open: OpenEpisode): boolean {
  return unreadReplies.get(open)?.slice(-300).includes("?") ?? open.lastReply?.asks ?? false;
}

function briefOf(text: string, { folder }: OpenEpisode): string {
  return cleanProse(splitReply(text).prose, folder);
}

/** Brings `lastReply` and `answer` up to date. The first stands in for the second, so that is often not needed. */
export function readReplies(open: OpenEpisode, { isAnswerNeeded }: { isAnswerNeeded: boolean }): void {
  const [reply, answer] = [unreadReplies.get(open), unreadAnswers.get(open)];
  if (reply !== undefined) open.lastReply = { brief: briefOf(reply, open), asks: asks(open) };
  if (answer !== undefined && (isAnswerNeeded || !open.lastReply)) open.answer = briefOf(answer, open);
  unreadReplies.delete(open);
  unreadAnswers.delete(open);
}

/** Work goes on, so the last reply closed nothing. */
export function dropLastReply(open: OpenEpisode): void {
  unreadReplies.delete(open);
  open.lastReply = undefined;
  open.finished = false;
}

/** The person goes on with the task. The last reply stands as its answer until there is another. */
export function keepAsAnswer(open: OpenEpisode): void {
  const reply = unreadReplies.get(open);
  if (reply !== undefined) unreadAnswers.set(open, reply);
  else if (open.lastReply) {
    unreadAnswers.delete(open);
    open.answer = open.lastReply.brief;
  }
  dropLastReply(open);
}
