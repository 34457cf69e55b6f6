// Runs inside OpenCode, and turns its callbacks into runs of the same hook program that the other hosts start.
import { spawnSync } from "node:child_process";
import { delimiter, dirname } from "node:path";

/** Each is a program with its arguments. */
interface Commands {
  hook: [string, ...string[]];
  mcp: string[];
}

interface Context {
  directory: string;
  client: { tui: { showToast(toast: { body: { message: string; variant: "info" } }): Promise<unknown> } };
}

interface Answer {
  systemMessage?: string;
  hookSpecificOutput?: { additionalContext?: string };
}

interface Callbacks {
  config(config: { mcp?: Record<string, unknown> }): Promise<void>;
  event(given: { event: { type: string; properties: { info?: { parentID?: string } } } }): Promise<void>;
  "experimental.chat.system.transform"(given: unknown, request: { system: string[] }): Promise<void>;
  "tool.execute.after"(
    given: { tool: string; sessionID: string },
    result: { output: string; metadata?: { exit?: number | null } } | undefined,
  ): Promise<void>;
}

export function connect({ hook: [node, ...args], mcp }: Commands, { directory, client }: Context): Partial<Callbacks> {
  if (process.env.WELLWORN_RUN) return {};
  // Where Node has no SQLite, the scan reads the history through OpenCode's own program.
  const env = { ...process.env, PATH: `${process.env.PATH}${delimiter}${dirname(process.execPath)}` };

  /** It blocks, because `opencode run` exits without waiting for a callback. */
  function run(event: string, fields: Record<string, string> = {}): Answer {
    try {
      const input = JSON.stringify({ hook_event_name: event, cwd: directory, ...fields });
      return JSON.parse(
        spawnSync(node, args, { input, env, timeout: 30_000, encoding: "utf8", windowsHide: true }).stdout,
      );
    } catch {
      return {};
    }
  }
  const start = (): Answer => run("SessionStart", { session_id: `${process.pid}-${Date.now()}`, source: "startup" });

  // Skills are listed once, before the first session is created.
  let opening = start();
  let hasHadSession = false;
  return {
    async config(config) {
      config.mcp = { wellworn: { type: "local", command: mcp }, ...config.mcp };
    },
    async event({ event: { type, properties } }) {
      if (type === "session.idle") run("Stop");
      if (type !== "session.created" || properties.info?.parentID) return;
      if (hasHadSession) opening = start();
      hasHadSession = true;
      const message = opening.systemMessage;
      if (message) client.tui.showToast({ body: { message, variant: "info" } }).catch(() => {});
    },
    async "experimental.chat.system.transform"(_, { system }) {
      const rules = opening.hookSpecificOutput?.additionalContext;
      if (rules) system.push(rules);
    },
    async "tool.execute.after"({ tool, sessionID }, result) {
      if (tool !== "bash" || !result?.metadata?.exit) return;
      const answer = run("PostToolUseFailure", { session_id: sessionID, tool_name: tool, error: result.output });
      const fix = answer.hookSpecificOutput?.additionalContext;
      if (fix) result.output += `\n\n${fix}`;
    },
  };
}
