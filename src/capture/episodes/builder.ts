// Cuts one transcript's events into episodes. It can stop after any event and go on later to the same result.

import type { Episode, HistoryHost } from "../../../vault-schema/episode.ts";
import { shortHash } from "../../../vault-schema/short-hash.ts";
import { sumBy } from "../../../vault-schema/tally.ts";
import type {
  CallEvent,
  EventBase,
  PromptEvent,
  ReplyEvent,
  ResultEvent,
  TranscriptEvent,
  WorkEvent,
} from "../../hosts/events.ts";
import type { Exclusion } from "../exclusion.ts";
import { READING } from "../versions.ts";
import { continuesTask } from "../words/continuation.ts";
import { findRequest } from "../words/request.ts";
import { titleOf } from "../words/title.ts";
import { typedText } from "../words/wrappers.ts";
import { addCall, addResult, pendingCall } from "./calls.ts";
import { cleanName, cleanProse } from "./clean.ts";
import { advance, isoTime } from "./clock.ts";
import { ClosedEpisodes } from "./closed-episodes.ts";
import { type Context, ContextTracker } from "./context.ts";
import { isWorthKeeping, type OpenEpisode, type OpenTurn, toEpisode } from "./open-episode.ts";
import { addReply, asks, dropLastReply, keepAsAnswer, readReplies } from "./replies.ts";
import type { Surroundings } from "./shell-call.ts";
import { dropRequests, isVisit, type Visit } from "./visits.ts";

/** After a longer pause even "continue" begins a new episode. */
const MAX_PAUSE = 3 * 60 * 60 * 1000;
const MAX_TURNS = 12;
/** Work that goes on past this many steps is continued in another episode, which keeps notes and mining quick. */
export const MAX_STEPS = 500;
/** Some clients never say that a subagent has ended. Past this many, the oldest is taken to have. */
const MAX_OPEN = 64;

/** All that is needed to go on. It is plain JSON, and redacted. */
export interface BuilderState {
  context: Context;
  /** The main agent's, and one for each subagent at work. */
  open: OpenEpisode[];
  /** Closed, with a command that may still be running. */
  waiting: OpenEpisode[];
  /** A slash command, or an attachment with no words, is a prompt only if the agent acts on it. */
  invoked?: { event: EventBase; turn: OpenTurn };
  visit?: Visit;
}

function stepCount({ turns }: OpenEpisode): number {
  return sumBy(turns, ({ steps }) => steps.length);
}

export class EpisodeBuilder {
  private readonly host: HistoryHost;
  private readonly context: ContextTracker;
  readonly closed: ClosedEpisodes;
  private readonly open: Map<string | undefined, OpenEpisode>;
  private invoked: BuilderState["invoked"];
  private visit: Visit | undefined;

  constructor(host: HistoryHost, exclusion: Exclusion, saved?: BuilderState) {
    this.host = host;
    this.context = new ContextTracker(exclusion, saved?.context);
    this.open = new Map(saved?.open.map((open) => [open.subagent, open]));
    this.closed = new ClosedEpisodes(saved?.waiting);
    this.invoked = saved?.invoked;
    this.visit = saved?.visit;
  }

  get isExcluded(): boolean {
    return this.context.isExcluded;
  }

  awaits(callId: string): boolean {
    return this.episodeAwaiting(callId) !== undefined;
  }

  /** Throws a RangeError, having changed nothing, if the event's time is not a valid date. */
  add(event: TranscriptEvent): void {
    if (event.type === "context") this.context.update(event);
    else if (event.type !== "shown" && !this.context.isInExcludedFolder) {
      const agent = event.agent === undefined ? undefined : cleanName(event.agent);
      const time = isoTime(event.time);
      this.addWork(agent === event.agent && time === event.time ? event : { ...event, agent, time });
    } else if (this.context.isInExcludedFolder) this.passOver(event);
  }

  /** The episodes so far, the open ones as they stand, and the state from which to go on. */
  finish(): { episodes: Episode[]; state: BuilderState } {
    const open = [...this.open.values()];
    for (const episode of open) readReplies(episode, { isAnswerNeeded: true });
    const episodes = [...this.closed.episodes(), ...open.filter(isWorthKeeping).map(toEpisode)];
    const { context, closed, invoked, visit } = this;
    return { episodes, state: { context: context.state, open, waiting: closed.waiting, invoked, visit } };
  }

  private get surroundings(): Surroundings {
    const { place, cwd, exclusion } = this.context;
    return { root: place.folder, cwd, exclusion };
  }

  /** Nothing that happens in an excluded folder is kept, but it shows what the turn was about. */
  private passOver(event: Exclude<TranscriptEvent, { type: "context" }>): void {
    const open = this.open.get(event.agent);
    if (event.type === "call" || event.type === "prompt") this.beginVisit(event.agent);
    this.visit = "now";
    if (!open) return;
    if (event.type === "result") addResult(open, event, this.surroundings);
    else if (event.type === "reply") open.finished = true;
    // Work that follows a prompt elsewhere is no part of the task before it.
    else if (event.type === "prompt" && !event.queued) this.close(open);
  }

  private beginVisit(agent: string | undefined): void {
    this.visit = "now";
    this.invoked = undefined;
    // A subagent does what its parent was asked to.
    for (const open of [this.open.get(agent), this.open.get(undefined)])
      if (open) dropRequests(open, this.surroundings);
  }

  private addWork(event: WorkEvent): void {
    const open = this.open.get(event.agent);
    if (event.type === "prompt") this.addPrompt(event);
    else if (event.type === "call") this.addCall(event);
    else if (event.type === "reply") this.addReply(event);
    else if (event.type === "result") this.addResult(event);
    else if (open) {
      this.count(open, event);
      if (event.type === "compaction") Object.assign(open, { compacted: true, finished: true });
    }
  }

  private episodeAwaiting(callId: string): OpenEpisode | undefined {
    for (const open of this.open.values()) if (pendingCall(open, callId)) return open;
    return this.closed.waiting.findLast((closed) => pendingCall(closed, callId));
  }

  private addResult(event: ResultEvent): void {
    const current = this.open.get(event.agent);
    const call = current && pendingCall(current, event.callId);
    const open = call ? current : (this.episodeAwaiting(event.callId) ?? current);
    if (!open) return;
    // When a command in the background ends says nothing of when the agent worked.
    if (open === current && !call?.isInBackground) this.count(open, event);
    else open.events++;
    addResult(open, event, this.surroundings);
    if (this.closed.waiting.includes(open)) this.closed.keep(open);
  }

  private addPrompt(event: PromptEvent): void {
    const typed = typedText(event.text, event.agent !== undefined);
    // A forgotten entry is known by its first event. It stays one, although this reading may cut the session otherwise.
    const { forgotten } = this.context.exclusion;
    if (forgotten.size > 0 && forgotten.has(this.idOf(event))) this.start(event);
    const open = this.open.get(event.agent);
    if (typed === undefined || (typed === "" && !event.command && open && !open.finished)) return;
    if (this.visit && event.agent === undefined && !event.queued) this.visit = "before";
    const { folder } = this.context.place;
    const request = event.agent === undefined ? findRequest(typed) : undefined;
    const turn: OpenTurn = { prompt: cleanProse(typed, folder), steps: [] };
    if (request) turn.request = cleanProse(request, folder);
    if (event.command) turn.command = cleanName(event.command);
    const { id, time, agent } = event;
    this.invoked = event.command || typed === "" ? { event: { id, time, agent }, turn } : undefined;
    if (this.invoked) return;
    if (!open || !this.continues(open, event, typed)) {
      this.count(this.start(event, turn), event);
      return;
    }
    // A skill goes on directing the work when the person only answers its question.
    if (!event.queued && !asks(open)) open.under = undefined;
    keepAsAnswer(open);
    open.announced = undefined;
    open.turns.push(turn);
    this.count(open, event);
  }

  private continues(open: OpenEpisode, event: PromptEvent, typed: string): boolean {
    const [first] = open.turns;
    const beganByHand = first?.prompt === "" && first.steps[0]?.by === "person";
    const isOver = open.compacted || open.turns.length >= MAX_TURNS || this.isLongAfter(open, event);
    if (event.agent !== undefined || beganByHand || isOver) return false;
    return event.queued || continuesTask(typed, { wasCutShort: !open.finished, wasAsked: asks(open) });
  }

  private addCall(event: CallEvent): void {
    const { surroundings } = this;
    const open = event.byPerson ? this.episodeForPerson(event) : this.episodeForAgent(event);
    if (!event.byPerson) dropLastReply(open);
    this.count(open, event);
    const visits = isVisit(event, surroundings);
    if (visits) this.beginVisit(event.agent);
    else if (this.visit === "before") this.visit = undefined;
    addCall(open, event, surroundings, { isVisit: visits, isAfterVisit: this.visit !== undefined });
  }

  private addReply(event: ReplyEvent): void {
    if (event.final && !this.open.has(event.agent)) return;
    const open = this.episodeForAgent(event);
    this.count(open, event);
    const { cwd, exclusion } = this.context;
    open.announced = undefined;
    if (this.visit || exclusion.isNamedIn(event.text, cwd)) open.finished = true;
    else if (event.text !== "") addReply(open, event.text);
    if (event.final) this.close(open);
  }

  private episodeForAgent(event: WorkEvent): OpenEpisode {
    const { invoked } = this;
    if (invoked && invoked.event.agent === event.agent) {
      this.invoked = undefined;
      const started = this.start(invoked.event, invoked.turn);
      this.count(started, invoked.event);
      return Object.assign(started, { under: invoked.turn.command });
    }
    const open = this.open.get(event.agent);
    if (!open) return Object.assign(this.start(event), { fragment: true });
    const isIdle = open.pending.every(({ isInBackground }) => isInBackground);
    const isFull = event.type === "call" && stepCount(open) >= (isIdle ? MAX_STEPS : 1.2 * MAX_STEPS);
    if (!open.compacted && !isFull) return open;
    open.finished = true;
    readReplies(open, { isAnswerNeeded: true });
    return Object.assign(this.start(event), { continued: titleOf(open, open.continued), under: open.under });
  }

  private episodeForPerson(event: CallEvent): OpenEpisode {
    this.invoked = undefined;
    const open = this.open.get(undefined);
    if (open && !open.compacted && !this.isLongAfter(open, event) && stepCount(open) < MAX_STEPS) return open;
    return Object.assign(this.start(event), { finished: true });
  }

  private isLongAfter(open: OpenEpisode, { time }: EventBase): boolean {
    return new Date(time).getTime() - open.clock.latest > MAX_PAUSE;
  }

  private idOf({ id }: EventBase): string {
    return shortHash(`${this.host} ${id}`);
  }

  private start(event: EventBase, turn: OpenTurn = { prompt: "", steps: [] }): OpenEpisode {
    const { time, agent } = event;
    const before = this.open.get(agent);
    if (before) this.close(before);
    const oldest = this.open.size >= MAX_OPEN && [...this.open.values()].find(({ subagent }) => subagent !== undefined);
    if (oldest) this.close(oldest);
    const { place, state } = this.context;
    const { session, headless } = state;
    const open: OpenEpisode = {
      id: this.idOf(event),
      host: this.host,
      session,
      started: String(time),
      ended: String(time),
      events: 0,
      reading: READING,
      finished: false,
      ...place,
      remotes: [...place.remotes],
      turns: [turn],
      answer: "",
      highlights: [],
      pending: [],
      clock: { calls: 0, milliseconds: 0, latest: Date.parse(String(time)) },
    };
    if (headless) open.headless = headless;
    // A subagent that was started under a skill works under it too.
    if (agent !== undefined) Object.assign(open, { subagent: agent, under: this.open.get(undefined)?.under });
    this.open.set(agent, open);
    return open;
  }

  private count(open: OpenEpisode, event: WorkEvent | EventBase): void {
    const { time } = event;
    open.events++;
    advance(open.clock, event);
    const { branch } = this.context.state;
    if (String(time) > open.ended) open.ended = String(time);
    if (branch) open.branch = branch;
  }

  private close(open: OpenEpisode): void {
    this.open.delete(open.subagent);
    this.closed.keep(open);
  }
}
