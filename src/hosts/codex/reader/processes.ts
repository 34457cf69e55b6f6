// A command that outlasts its call is polled, and tells its output piece by piece and its exit code last.
import type { Result } from "../../events.ts";
import { emitResult, isAwaited, noteCall, type Rollout } from "./rollout.ts";
import type { Running } from "./tools.ts";

/** Errors stand at the end. */
const MAX_HELD_CHARACTERS = 1024 * 1024;

export function reportCall(rollout: Rollout, callId: string, report: Result | Running): void {
  if (!isAwaited(rollout, callId)) return;
  if ("status" in report) {
    emitResult(rollout, callId, report);
    return;
  }
  const { reading, printed } = rollout;
  reading.memory[`process ${report.process}`] = callId;
  if (report.output !== "")
    printed.set(callId, ((printed.get(callId) ?? "") + report.output).slice(-MAX_HELD_CHARACTERS));
}

export function reportProcess(rollout: Rollout, process: string, report: Result | Running): void {
  const { memory } = rollout.reading;
  const callId = memory[`process ${process}`];
  delete memory[`process ${process}`];
  if (callId === undefined) return;
  // The client's own record of its end may still follow.
  if ("status" in report) noteCall(rollout, callId);
  reportCall(rollout, callId, report);
}
