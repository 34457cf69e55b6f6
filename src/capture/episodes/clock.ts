// How many calls an episode has made, and for how long the agent has worked, as opposed to waited for the person.
import type { EventBase, WorkEvent } from "../../hosts/events.ts";

/**
 * Hosts do not record their permission prompts. They stop a command or send it to the background after ten minutes, so a
 * longer silence is taken for one.
 */
const LONGEST_SILENCE = 11 * 60 * 1000;

/** Each host's tools for asking a question or having a plan approved take one of these. */
const ASKING_ARGUMENTS = ["questions", "plan_path"];

export interface Moment {
  calls: number;
  milliseconds: number;
}

export interface Clock extends Moment {
  /** When the latest event took place, in milliseconds. */
  latest: number;
  /** The last call put a question to the person. */
  isAsking?: boolean;
}

type Event = WorkEvent | (EventBase & { type?: undefined });

function asksPerson(event: Event): boolean {
  if (event.type !== "call" || event.tool.kind === "shell") return false;
  const input: Record<string, unknown> = Object(event.input);
  // A plan that is a list is only the agent's own to-do list.
  return typeof input.plan === "string" || ASKING_ARGUMENTS.some((name) => name in input);
}

function endsWait(event: Event): boolean {
  if (event.type === "prompt") return !event.queued;
  if (event.type === "call") return event.byPerson === true;
  return event.type === "result" && event.refusedBy === "person";
}

export function advance(clock: Clock, event: Event): void {
  const silence = Math.max(Date.parse(String(event.time)) - clock.latest, 0);
  clock.latest += silence;
  if (!clock.isAsking && !endsWait(event) && silence <= LONGEST_SILENCE) clock.milliseconds += silence;
  if (event.type === "call") clock.calls++;
  // Some hosts give a call's result the time of the call itself.
  clock.isAsking = asksPerson(event) || (clock.isAsking && silence === 0) || undefined;
}

const ISO_TIME = /^\d{4}-(?:0[1-9]|1[0-2])-(?:0[1-9]|[12]\d|3[01])T(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d\.\d{3}Z$/;

export function isoTime(time: string | number): string {
  if (typeof time === "string" && ISO_TIME.test(time)) return time;
  const iso = new Date(time).toISOString();
  if (!/^\d{4}-/.test(iso)) throw new RangeError("a time outside the calendar");
  return iso;
}
