import { noteSession } from "../agents/open-sessions.ts";
import type { Call } from "./call.ts";
import { isOn } from "./guard-switch.ts";
import { startScan } from "./start-scan.ts";

/** The first scan after the session is over starts its review. */
export async function watchSession(call: Call): Promise<undefined> {
  const { vault, session, event } = call;
  if (session === "" || !(await isOn(vault, "review"))) return;
  noteSession(vault, session, { hasEnded: event === "session-end" });
  if (event === "session-end") startScan(call);
}
