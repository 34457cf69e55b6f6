// The episodes of one transcript that have ended. A late result may still change one.
import type { Episode } from "../../../vault-schema/episode.ts";
import { isWorthKeeping, type OpenEpisode, toEpisode } from "./open-episode.ts";
import { readReplies } from "./replies.ts";

/** A command may outlast its task. So many closed episodes are kept at hand for the result. */
const MAX_WAITING = 8;

export class ClosedEpisodes {
  /** Those with a command that may still be running. */
  waiting: OpenEpisode[];
  /** Not yet redacted or titled as they now stand. */
  private readonly unsettled = new Set<OpenEpisode>();
  private readonly settled = new Map<OpenEpisode, Episode>();

  constructor(waiting: OpenEpisode[] = []) {
    this.waiting = waiting;
  }

  /** For one that has just ended, and again after each late result. */
  keep(open: OpenEpisode): void {
    this.unsettled.add(open);
    const all = this.waiting.includes(open) ? this.waiting : [...this.waiting, open];
    this.waiting = all.filter(({ pending }) => pending.some(({ commands }) => commands)).slice(-MAX_WAITING);
  }

  /** Lets go of their raw text. That is quicker done for many at once. */
  settle(): void {
    const ended = [...this.unsettled].filter((open) => isWorthKeeping(open) || this.waiting.includes(open));
    this.unsettled.clear();
    for (const open of ended) readReplies(open, { isAnswerNeeded: false });
    for (const open of ended.filter(isWorthKeeping)) this.settled.set(open, toEpisode(open));
  }

  episodes(): Episode[] {
    this.settle();
    return [...this.settled.values()];
  }
}
