// Runs inside OpenCode, and turns its callbacks into runs of the same hook program that the other hosts start.
import { spawnSync } from "node:child_process";
import { delimiter, dirname } from "node:path";
import type { HookEvent } from "../host.ts";

interface Commands {
  /** Each is a program with its arguments. */
  hook: [string, ...string[]];
  mcp: string[];
  /** Those of the guards that were on at the install. */
  events?: HookEvent[];
}

interface Context {
  directory: string;
  client: {
    tui: { showToast(toast: { body: { message: string; variant: "info" } }): Promise<unknown> };
    session: { messages(request: { path: { id: string } }): Promise<{ data?: unknown[] }> };
  };
}

interface Answer {
  systemMessage?: string;
  hookSpecificOutput?: { additionalContext?: string; permissionDecisionReason?: string };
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

const MAY_EDIT = /^(?:bash|write|edit|multiedit|patch|apply_patch)$/;

export function connect(commands: Commands, { directory, client }: Context): Partial<Callbacks> {
  const {
    hook: [node, ...args],
    mcp,
    events = [],
  } = commands;
  if (process.env.WELLWORN_RUN) return {};
  // Where Node has no SQLite, the scan reads the history through OpenCode's own program.
  const env = { ...process.env, PATH: `${process.env.PATH}${delimiter}${dirname(process.execPath)}` };

  /** It blocks, because `opencode run` exits without waiting for a callback. */
  function run(event: string, fields: object = {}): Answer {
    try {
      const input = JSON.stringify({ hook_event_name: event, cwd: directory, ...fields });
      return JSON.parse(
        spawnSync(node, args, { input, env, timeout: 30_000, encoding: "utf8", windowsHide: true }).stdout,
      );
    } catch {
      return {};
    }
  }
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
      if (!events.includes("before-shell") || tool !== "bash" || !input?.command?.includes("commit")) return;
      const session = await client.session.messages({ path: { id: sessionID } }).catch(() => undefined);
      const answer = run("PreToolUse", { ...sessionOf(sessionID), tool_input: input, messages: session?.data });
      const refusal = answer.hookSpecificOutput?.permissionDecisionReason;
      if (refusal) throw new Error(refusal);
    },
    async "tool.execute.after"({ tool, sessionID, args: input }, result) {
      if (!result || !MAY_EDIT.test(tool)) return;
      const hasFailed = tool === "bash" && result.metadata?.exit;
      if (!hasFailed && !events.includes("after-edit")) return;
      const call = { tool_name: tool, tool_input: { command: input?.command } };
      const answer = hasFailed
        ? run("PostToolUseFailure", { ...sessionOf(sessionID), ...call, error: result.output })
        : run("PostToolUse", { ...sessionOf(sessionID), ...call });
      const told = answer.hookSpecificOutput?.additionalContext;
      if (told) result.output += `\n\n${told}`;
    },
  };
}
