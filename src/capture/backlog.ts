// Events wait here on their way to the builder. Parsing many lines, then many commands, then building takes a quarter
// less time than doing all three for each line, because each part's code stays in the processor's caches.
import type { EpisodeBuilder } from "./episodes/builder.ts";
import { onlyReads, prepareShellCall } from "./episodes/shell-call.ts";
import type { Tool, TranscriptEvent } from "./events.ts";

function mayBeWork(tool: Tool): boolean {
  return tool.kind === "shell" ? !onlyReads(tool.command) : tool.kind !== "other";
}

export class Backlog {
  private readonly builder: EpisodeBuilder;
  private readonly onBroken: () => void;
  private events: TranscriptEvent[] = [];
  private readonly calls = new Set<string>();

  constructor(builder: EpisodeBuilder, onBroken: () => void) {
    this.builder = builder;
    this.onBroken = onBroken;
  }

  add(event: TranscriptEvent): void {
    this.events.push(event);
    if (event.type === "call" && mayBeWork(event.tool)) this.calls.add(event.callId);
  }

  mayAwait(callId: string): boolean {
    return this.calls.has(callId) || this.builder.awaits(callId);
  }

  awaits(callId: string): boolean {
    if (this.mayAwait(callId)) this.clear();
    return this.builder.awaits(callId);
  }

  /** Hands all to the builder. */
  clear(): void {
    const { builder, events } = this;
    this.events = [];
    this.calls.clear();
    if (builder.isExcluded) return;
    for (const event of events) {
      if (event.type === "call" && event.tool.kind === "shell") prepareShellCall(event.tool.command);
    }
    let broken: string | undefined;
    for (const event of events) {
      if (event.type === "result" && event.ifAwaited && !builder.awaits(event.callId)) continue;
      try {
        builder.add(event);
      } catch {
        // The events of one line share their id.
        const id = event.type === "context" ? undefined : event.id;
        if (id === undefined || id !== broken) this.onBroken();
        broken = id;
      }
    }
    builder.settle();
  }
}
