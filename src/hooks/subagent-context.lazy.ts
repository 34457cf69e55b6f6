// A subagent starts in the middle of a session, when there may be no briefing. It does not wait for the curator.
import { isLeftOver, readRecord, workplaceAt } from "../agents/connections.ts";
import { readJudged } from "../vault/live.ts";
import type { Context } from "./briefing.ts";
import type { Call } from "./call.ts";
import { contextFor } from "./start-context.ts";

export function subagentContext(call: Call, project: string | undefined): Context | undefined {
  const { vault, host, cwd } = call;
  if (isLeftOver(readRecord(vault), call)) return undefined;
  return contextFor({ vault, workplace: { ...workplaceAt(cwd), project }, live: readJudged(vault) }, host);
}
