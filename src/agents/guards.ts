import type { Settings } from "../../vault-schema/settings.ts";
import type { HookEvent } from "../hosts/host.ts";

export type Guard = keyof Settings["guards"];

/** The events that each guard needs, beyond those that are always wired. */
const GUARD_EVENTS: Record<Guard, HookEvent[]> = {
  claims: ["before-shell"],
  reminders: ["prompt", "after-edit"],
  review: ["session-end"],
};

export const GUARDS = Object.keys(GUARD_EVENTS) as Guard[];

export function guardEvents({ guards }: Settings): HookEvent[] {
  return GUARDS.flatMap((guard) => (guards[guard] ? GUARD_EVENTS[guard] : []));
}
