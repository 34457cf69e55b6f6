import type { HookEvent } from "../agents/hosts.ts";
import { reportDeadCapture } from "./dead-capture.ts";
import { tellKnownFix } from "./known-fix.ts";
import type { Handler } from "./reply.ts";
import { startSession } from "./session-start.ts";
import { startScan } from "./start-scan.ts";

/** What runs at each event, in order. One that fails is logged, and the rest still run. */
export const HANDLERS: Record<HookEvent, Handler[]> = {
  // The scan comes last, or it would take the vault's lock from the curator.
  "session-start": [startSession, reportDeadCapture, startScan],
  stop: [startScan],
  "shell-failure": [tellKnownFix],
};
