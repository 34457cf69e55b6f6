import { HOSTS } from "../hosts/index.ts";
import { stripControl } from "../redact/control.ts";
import type { Call } from "./call.ts";

export interface Reply {
  /** Sentences for the person. The model does not see them. */
  notices?: string[];
  /** For the model. */
  context?: string | undefined;
  reloadSkills?: boolean;
  /** The tool call, or the end of the turn, is refused, and the model is told this. */
  refusal?: string;
}

export type Handler = (call: Call) => Reply | undefined | Promise<Reply | undefined>;

/** The tags in which hosts wrap a hook's context. A skill's text must not close them. */
const WRAPPER = /<(?=\/?(?:system-reminder|hook_context)\b)/gi;

function refusalFor({ host, event, eventName }: Call, reason: string): object {
  const own = HOSTS[host].hooks?.refusal;
  if (own) return own(reason);
  if (event === "stop") return { decision: "block", reason };
  return {
    hookSpecificOutput: { hookEventName: eventName, permissionDecision: "deny", permissionDecisionReason: reason },
  };
}

/** The replies of all handlers as the host accepts them. Empty when there is nothing to say. */
export function replyText(call: Call, replies: Reply[]): string {
  const { host, eventName } = call;
  const refusal = replies.find((reply) => reply.refusal)?.refusal;
  if (refusal) return `${JSON.stringify(refusalFor(call, refusal))}\n`;
  const notice = stripControl(replies.flatMap(({ notices = [] }) => notices).join(" ")).replace(/\s*\n\s*/g, " ");
  const context = stripControl(replies.flatMap(({ context }) => context || []).join("\n\n")).replace(WRAPPER, "&lt;");
  const reload = HOSTS[host].hooks?.reloadsSkills && replies.some(({ reloadSkills }) => reloadSkills);
  if (!notice && !context && !reload) return "";
  const specific = { ...(context && { additionalContext: context }), ...(reload && { reloadSkills: true }) };
  const own = context && HOSTS[host].hooks?.context?.(context);
  return `${JSON.stringify({
    ...(notice && { systemMessage: `Wellworn: ${notice}` }),
    ...(own || ((context || reload) && { hookSpecificOutput: { hookEventName: eventName, ...specific } })),
  })}\n`;
}
