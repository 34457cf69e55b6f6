import { type Action, passed } from "../../mining/timeline.ts";
import { errorFinder } from "../../text/error-finder.ts";
import { takes } from "./compare.ts";
import { isFixFor } from "./failing-command.ts";
import type { KnownFix } from "./yardstick.ts";

/** How many steps after a failure its fix may come. */
const REACH = 12;

export function failsWith({ step }: Action, { error, commands }: KnownFix): boolean {
  if (step.outcome !== "failed" || !errorFinder((step.errors ?? []).join("\n"))(error)) return false;
  return step.kind !== "shell" || isFixFor(commands, step.text);
}

/** The fix was taken, and the error did not come straight back. */
export function wasAnswered(failure: Action, fix: KnownFix): boolean {
  const after = failure.line.slice(failure.index + 1, failure.index + 1 + REACH);
  const taken = fix.keys.map((key) => after.findIndex((action) => takes(action, key) && passed(action)));
  if (taken.includes(-1)) return false;
  const retry = after.slice(Math.max(...taken)).find(({ key }) => key === failure.key);
  return !retry || !failsWith(retry, fix);
}
