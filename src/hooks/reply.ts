import { stripControl } from "../redact/control.ts";
import type { Call } from "./call.ts";

export interface Reply {
  /** Sentences for the person. The model does not see them. */
  notices?: string[];
  /** For the model. */
  context?: string | undefined;
  reloadSkills?: boolean;
}

export type Handler = (call: Call) => Reply | undefined | Promise<Reply | undefined>;

/** The tags in which hosts wrap a hook's context. A skill's text must not close them. */
const WRAPPER = /<(?=\/?(?:system-reminder|hook_context)\b)/gi;

/** The replies of all handlers as the host accepts them. Empty when there is nothing to say. */
export function replyText({ host, eventName }: Call, replies: Reply[]): string {
  const notice = stripControl(replies.flatMap(({ notices = [] }) => notices).join(" ")).replace(/\s*\n\s*/g, " ");
  const context = stripControl(replies.flatMap(({ context }) => context || []).join("\n\n")).replace(WRAPPER, "&lt;");
  const reload = host === "claude-code" && replies.some(({ reloadSkills }) => reloadSkills);
  if (!notice && !context && !reload) return "";
  const specific = { ...(context && { additionalContext: context }), ...(reload && { reloadSkills: true }) };
  return `${JSON.stringify({
    ...(notice && { systemMessage: `Wellworn: ${notice}` }),
    ...((context || reload) && { hookSpecificOutput: { hookEventName: eventName, ...specific } }),
  })}\n`;
}
