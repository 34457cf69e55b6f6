// What each failure of an episode cost until its cure.
import type { Cost, LedgerStep } from "../../../vault-schema/episode.ts";
import { isCorrectedForm } from "../../steps/corrected.ts";
import { stepOf } from "../../steps/index.ts";
import { adoptCommandKeys } from "../../steps/mcp.ts";
import type { Moment } from "./clock.ts";

export interface TimedStep extends LedgerStep {
  /** The number of its call, and the working time at its result. */
  at: Moment;
}

/** A correction follows at once. A similar command that comes more steps later is other work. */
const CORRECTED_WITHIN = 3;

function isSameStep(failed: TimedStep, later: TimedStep): boolean {
  if (failed.kind !== later.kind) return false;
  const { key } = stepOf(failed);
  return failed.text === later.text || (key !== undefined && key === stepOf(later).key);
}

function corrects(failed: TimedStep, later: TimedStep): boolean {
  const [before, after] = [stepOf(failed), stepOf(later)];
  // A look at version control has no key. Its program and subcommand stand in.
  if (before.key === undefined) return failed.text.split(" ", 2).join() === later.text.split(" ", 2).join();
  if (!after.command) return false;
  if (before.command) return isCorrectedForm(before.command, after.command, failed.errors ?? []);
  const call = { key: before.key };
  adoptCommandKeys([call, { key: after.command.key, command: after.command }]);
  return call.key === after.key;
}

function cureOf(failed: TimedStep, later: TimedStep[]): TimedStep | undefined {
  let commands = 0;
  return later.find((step) => {
    const isNear = commands < CORRECTED_WITHIN && step.kind === "shell";
    if (isNear && stepOf(step).command) commands++;
    // What stands behind the failed command in its own call was written before the failure was seen.
    const mayCorrect = isNear && step.at.calls !== failed.at.calls;
    return step.outcome === "ok" && (isSameStep(failed, step) || (mayCorrect && corrects(failed, step)));
  });
}

export function costsOf(steps: TimedStep[]): Map<TimedStep, Cost> {
  const costs = new Map<TimedStep, Cost>();
  for (const [index, step] of steps.entries()) {
    const cure = step.outcome === "failed" && cureOf(step, steps.slice(index + 1));
    if (!cure) continue;
    // Calls that run side by side may end in either order.
    const seconds = Math.max(Math.round((cure.at.milliseconds - step.at.milliseconds) / 1000), 0);
    costs.set(step, { calls: cure.at.calls - step.at.calls, seconds });
  }
  return costs;
}
