import type { EventBase, ShownEvent } from "../events.ts";
import type { Reading } from "./reader.ts";

/** Tells a reading that asks for it what was put before the agent. */
export function show(
  reading: Reading,
  base: EventBase,
  kind: ShownEvent["kind"],
  text?: string,
  callId?: string,
): void {
  if (reading.wantsShown) reading.emit({ ...base, type: "shown", kind, text, callId });
}
