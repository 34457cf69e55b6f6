import { type Action, passed } from "../../mining/timeline.ts";
import { fixesForCommand, fixesForOutput, type OutlinedFix } from "../../procedure/index.ts";
import { takes } from "./compare.ts";

/** How many steps after a failure its fix may come. */
const REACH = 12;

/** The fix that the failure hook would tell for this action. */
export function fixFor({ step }: Action, fixes: OutlinedFix[]): OutlinedFix | undefined {
  const shown = step.outcome === "failed" ? fixesForOutput(fixes, (step.errors ?? []).join("\n")) : [];
  return (step.kind === "shell" ? fixesForCommand(shown, step.text) : shown)[0];
}

/** `failed`: it was taken, and the error came straight back. */
export function fateOf(failure: Action, fix: OutlinedFix): "ignored" | "worked" | "failed" {
  const after = failure.line.slice(failure.index + 1, failure.index + 1 + REACH);
  const taken = fix.keys.map((key) => after.findIndex((action) => takes(action, key) && passed(action)));
  if (taken.includes(-1)) return "ignored";
  const retry = after.slice(Math.max(...taken)).find(({ key }) => key === failure.key);
  return retry && fixFor(retry, [fix]) ? "failed" : "worked";
}
