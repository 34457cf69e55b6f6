import { claim } from "../agents/claims.ts";
import { workplaceAt } from "../agents/connections.ts";
import { fileKey } from "../vault/stamp.ts";
import { currentBriefing } from "./briefing.ts";
import type { Call } from "./call.ts";
import type { Start } from "./opening.ts";
import type { Reply } from "./reply.ts";

/** The plugin and the settings deliver an event at the same moment. A later compaction needs the rules again. */
const SAME_DELIVERY_MS = 10_000;

async function startOf(call: Call): Promise<Start | undefined> {
  const briefing = currentBriefing(call.vault, fileKey(workplaceAt(call.cwd).root));
  if (briefing?.hosts.includes(call.host)) return briefing;
  return (await import("./curate-at-start.lazy.ts")).curateAtStart(call);
}

export async function startSession(call: Call): Promise<Reply | undefined> {
  const start = await startOf(call);
  if (!start) return undefined;
  const { vault, session, text } = call;
  const { news = [], notices, rules, reloadSkills = false } = start;
  const due = notices.filter(({ key, everyMs }) => claim(vault, key, everyMs));
  const isFirst = rules && claim(vault, `rules ${session} ${text("source")} ${rules}`, SAME_DELIVERY_MS);
  return { notices: [...news, ...due.map(({ text }) => text)], context: isFirst ? rules : undefined, reloadSkills };
}
