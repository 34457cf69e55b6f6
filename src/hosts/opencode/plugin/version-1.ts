// Turns OpenCode 1's callbacks into runs of the hook program.
import { type Answer, type Commands, hookRunner, isCommit, toldAfterTool } from "../../hook-program.ts";

interface Context {
  directory: string;
  client: {
    tui: { showToast(toast: { body: { message: string; variant: "info" } }): Promise<unknown> };
    session: { messages(request: { path: { id: string } }): Promise<{ data?: unknown[] }> };
  };
}

interface ToolUse {
  tool: string;
  sessionID: string;
  args?: { command?: string };
}

interface HostEvent {
  type: string;
  properties: { sessionID?: string; info?: { id?: string; parentID?: string } };
}

interface Callbacks {
  config(config: { mcp?: Record<string, unknown> }): Promise<void>;
  event(given: { event: HostEvent }): Promise<void>;
  "experimental.chat.system.transform"(given: unknown, request: { system: string[] }): Promise<void>;
  "chat.message"(
    given: { sessionID: string },
    message: { parts: { id?: string; type: string; text?: string; synthetic?: boolean }[] },
  ): Promise<void>;
  "tool.execute.before"(given: ToolUse, call: Pick<ToolUse, "args">): Promise<void>;
  "tool.execute.after"(
    given: ToolUse,
    result: { output: string; metadata?: { exit?: number | null } } | undefined,
  ): Promise<void>;
}

export function connect(commands: Commands, { directory, client }: Context): Partial<Callbacks> {
  const { mcp, events = [] } = commands;
  if (process.env.WELLWORN_RUN) return {};
  const run = hookRunner(commands, directory);
  const start = (id = `${process.pid}-${Date.now()}`): Answer =>
    run("SessionStart", { session_id: id, source: "startup" });

  const parents = new Map<string | undefined, string>();
  function sessionOf(id: string | undefined): object {
    const parent = parents.get(id);
    return parent ? { session_id: parent, agent_id: id } : { session_id: id };
  }

  // Skills are listed once, before the first session is created.
  let opening = start();
  let hasHadSession = false;
  return {
    async config(config) {
      config.mcp = { wellworn: { type: "local", command: mcp }, ...config.mcp };
    },
    async event({ event: { type, properties } }) {
      if (type === "session.idle") run("Stop", sessionOf(properties.sessionID));
      if (properties.info?.id && type === "session.created" && properties.info.parentID)
        parents.set(properties.info.id, properties.info.parentID);
      if (type !== "session.created" || properties.info?.parentID) return;
      if (hasHadSession) opening = start(properties.info?.id);
      // The first session had no id when it was briefed. This event runs no curator, and puts on record what it is told.
      else if (opening.hookSpecificOutput) run("SubagentStart", { session_id: properties.info?.id });
      hasHadSession = true;
      const message = opening.systemMessage;
      if (message) client.tui.showToast({ body: { message, variant: "info" } }).catch(() => {});
    },
    async "experimental.chat.system.transform"(_, { system }) {
      const context = opening.hookSpecificOutput?.additionalContext;
      // Each entry becomes a system message, and strict model servers refuse a second one.
      if (context) system[0] = system[0] ? `${system[0]}\n\n${context}` : context;
    },
    async "chat.message"({ sessionID }, { parts }) {
      const typed = parts.find(({ type, synthetic }) => type === "text" && !synthetic);
      if (!events.includes("prompt") || !typed) return;
      const answer = run("UserPromptSubmit", { ...sessionOf(sessionID), prompt: typed.text });
      const text = answer.hookSpecificOutput?.additionalContext;
      if (text) parts.push({ ...typed, id: `${typed.id}w`, text, synthetic: true });
    },
    async "tool.execute.before"({ tool, sessionID }, { args: input }) {
      if (!events.includes("before-shell") || !isCommit(tool, input)) return;
      const session = await client.session.messages({ path: { id: sessionID } }).catch(() => undefined);
      const answer = run("PreToolUse", { ...sessionOf(sessionID), tool_input: input, messages: session?.data });
      const refusal = answer.hookSpecificOutput?.permissionDecisionReason;
      if (refusal) throw new Error(refusal);
    },
    async "tool.execute.after"({ tool, sessionID, args: input }, result) {
      if (!result) return;
      const call = { tool, command: input?.command, exit: result.metadata?.exit, output: result.output };
      const told = toldAfterTool(run, events, sessionOf(sessionID), call);
      if (told) result.output += `\n\n${told}`;
    },
  };
}
