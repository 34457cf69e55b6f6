import type { LedgerEntry } from "../../vault-schema/episode.ts";
import { groupBy } from "../../vault-schema/tally.ts";

const TEMPLATE_LENGTH = 40;

/**
 * Names the session that an entry counts for. A script that sends one prompt template many times is no recurrence, so
 * its sessions count as one. A front end's buttons send fixed prompts too, but its sessions hold other turns.
 */
export function sessionNamer(entries: LedgerEntry[]): (entry: LedgerEntry) => string {
  const scripted = new Map<string, string>();
  const firstWithTemplate = new Map<string, string>();
  const main = entries.filter((entry) => !entry.subagent);
  for (const [session, group] of groupBy(main, (entry) => entry.session)) {
    const prompts = group.flatMap((entry) => entry.turns).filter((turn) => turn.prompt !== "" || turn.command);
    const [only] = prompts;
    if (!only || prompts.length > 1 || !group[0]?.headless) continue;
    const template = `${only.command} ${only.prompt.replace(/\S*[\d/]\S*/g, "").slice(0, TEMPLATE_LENGTH)}`;
    if (!firstWithTemplate.has(template)) firstWithTemplate.set(template, session);
    scripted.set(session, firstWithTemplate.get(template) ?? session);
  }
  return ({ session }) => scripted.get(session) ?? session;
}
