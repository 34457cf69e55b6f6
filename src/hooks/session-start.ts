import { claim } from "../agents/claims.ts";
import { workplaceAt } from "../agents/connections.ts";
import { noteTold } from "../agents/told.ts";
import { fileKey } from "../vault/stamp.ts";
import { type Briefing, type Context, currentBriefing } from "./briefing.ts";
import type { Call } from "./call.ts";
import type { Start } from "./opening.ts";
import { projectOf } from "./project.ts";
import type { Reply } from "./reply.ts";

/** The plugin and the settings deliver an event at the same moment. A later compaction needs the context again. */
const SAME_DELIVERY_MS = 10_000;

function briefingFor({ vault, cwd, host }: Call): Briefing | undefined {
  const briefing = currentBriefing(vault, fileKey(workplaceAt(cwd).root));
  return briefing?.hosts.includes(host) ? briefing : undefined;
}

function deliver({ vault, session, text }: Call, context: Context | undefined): string | undefined {
  const listener = `${session} ${text("agent_id")} ${text("source")}`;
  if (!context || !claim(vault, `context ${listener} ${context.key}`, SAME_DELIVERY_MS)) return undefined;
  noteTold(
    vault,
    context.handbooks.map((name) => ({ session, name, error: "" })),
  );
  return context.text;
}

export async function startSession(call: Call): Promise<Reply | undefined> {
  const start: Start | undefined =
    briefingFor(call) ?? (await (await import("./curate-at-start.lazy.ts")).curateAtStart(call));
  if (!start) return undefined;
  const { news = [], notices, contexts, reloadSkills = false } = start;
  const due = notices.filter(({ key, everyMs }) => claim(call.vault, key, everyMs));
  return {
    notices: [...news, ...due.map(({ text }) => text)],
    context: deliver(call, contexts[call.host]),
    reloadSkills,
  };
}

/** A subagent has a context of its own, and has not heard what its parent was told. */
export async function startSubagent(call: Call): Promise<Reply> {
  const briefing = briefingFor(call);
  if (briefing) return { context: deliver(call, briefing.contexts[call.host]) };
  const { subagentContext } = await import("./subagent-context.lazy.ts");
  return { context: deliver(call, subagentContext(call, await projectOf(call))) };
}
