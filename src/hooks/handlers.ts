import type { HookEvent } from "../hosts/host.ts";
import { gateClosingMessage, gateCommit } from "./claim-gate.ts";
import { reportDeadCapture } from "./dead-capture.ts";
import { askForCandidate } from "./edit-reminder.ts";
import { tellKnownFix } from "./known-fix.ts";
import type { Handler } from "./reply.ts";
import { startSession, startSubagent } from "./session-start.ts";
import { startScan } from "./start-scan.ts";
import { watchSession } from "./watch-session.ts";

/** What runs at each event, in order. One that fails is logged, and the rest still run. */
export const HANDLERS: Record<HookEvent, Handler[]> = {
  // The scan comes last, or it would take the vault's lock from the curator.
  "session-start": [startSession, reportDeadCapture, watchSession, startScan],
  "subagent-start": [startSubagent],
  stop: [gateClosingMessage, watchSession, startScan],
  "shell-failure": [tellKnownFix],
  // Its tables of words would cost every other hook a millisecond.
  prompt: [async (call) => (await import("./skill-reminder.ts")).remindOfSkills(call)],
  "before-shell": [gateCommit],
  "after-edit": [askForCandidate],
  "session-end": [watchSession],
};
