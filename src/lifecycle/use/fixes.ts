import { type Action, passed } from "../../mining/steps/timeline.ts";
import { takes } from "./compare.ts";
import type { KnownFix } from "./yardstick.ts";

/** How many steps after a failure its fix may come. */
const REACH = 12;

function plain(text: string): string {
  return text.toLowerCase().replace(/[\s"'`]+/g, "");
}

export function failsWith({ step }: Action, { error }: KnownFix): boolean {
  if (step.outcome !== "failed") return false;
  const parts = error.split(/…|<[\w-]+>/).map(plain);
  return (step.errors ?? []).map(plain).some((line) => parts.every((part) => line.includes(part)));
}

/** The fix was taken, and the error did not come straight back. */
export function wasAnswered(failure: Action, fix: KnownFix): boolean {
  const after = failure.line.slice(failure.index + 1, failure.index + 1 + REACH);
  const taken = fix.keys.map((key) => after.findIndex((action) => takes(action, key) && passed(action)));
  if (taken.includes(-1)) return false;
  const retry = after.slice(Math.max(...taken)).find(({ key }) => key === failure.key);
  return !retry || !failsWith(retry, fix);
}
