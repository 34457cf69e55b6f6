// Events wait here on their way to the builder. Parsing many lines, then many commands, then building and redacting takes
// a sixth less time than doing all that for each line, because each part's code stays in the processor's caches.
import type { TranscriptEvent } from "../../hosts/events.ts";
import type { EpisodeBuilder } from "./builder.ts";
import { onlyReads, parseAhead } from "./shell-call.ts";

/** More gain nothing, and their parsed commands would be forgotten before they are used. */
const MOST_CALLS = 200;

export class Backlog {
  private readonly builder: EpisodeBuilder;
  private readonly onBroken: () => void;
  private events: TranscriptEvent[] = [];
  /** Those among the events that may turn out to be steps. */
  private readonly calls = new Set<string>();

  constructor(builder: EpisodeBuilder, onBroken: () => void) {
    this.builder = builder;
    this.onBroken = onBroken;
  }

  add(event: TranscriptEvent): void {
    this.events.push(event);
    if (event.type !== "call") return;
    const { tool, callId } = event;
    if (tool.kind === "shell" ? !onlyReads(tool.command) : tool.kind !== "other") this.calls.add(callId);
    if (this.calls.size >= MOST_CALLS) this.flush();
  }

  mayAwait(callId: string): boolean {
    return this.calls.has(callId) || this.builder.awaits(callId);
  }

  awaits(callId: string): boolean {
    if (!this.mayAwait(callId)) return false;
    this.flush();
    return this.builder.awaits(callId);
  }

  /** Hands all to the builder. */
  flush(): void {
    const { builder, events } = this;
    this.events = [];
    this.calls.clear();
    if (builder.isExcluded) return;
    for (const event of events) if (event.type === "call" && event.tool.kind === "shell") parseAhead(event.tool);
    // The events of one line share their id.
    const broken = new Set<unknown>();
    for (const event of events) {
      try {
        if (event.type !== "result" || !event.ifAwaited || builder.awaits(event.callId)) builder.add(event);
      } catch {
        broken.add("id" in event ? event.id : event);
      }
    }
    broken.forEach(this.onBroken);
    builder.closed.settle();
  }
}
