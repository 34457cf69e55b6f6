// Runs inside Pi as an extension, and turns its events into runs of the same hook program that the other hosts start.
import { existsSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, sep } from "node:path";
import { namesAt } from "../disk.ts";
import { type Answer, type Commands, hookRunner, isCommit, toldAfterTool } from "../hook-program.ts";
import { SHARED_FOLDER } from "../host.ts";
import { textOf } from "../reading/blocks.ts";
import { type Block, commandEnding } from "./reader/format.ts";

interface Context {
  cwd: string;
  ui: { notify(message: string, level: "info"): void };
  sessionManager: { getSessionId(): string; getSessionFile(): string | undefined };
}

interface ToolUse {
  toolName: string;
  input: { command?: string };
}

interface Events {
  session_start: { reason: string };
  resources_discover: unknown;
  before_agent_start: { prompt?: string; systemPromptOptions: { sections: Record<string, string> } };
  tool_call: ToolUse;
  tool_result: ToolUse & { content: Block[]; isError: boolean };
  agent_end: { messages: { role: string; content?: Block[] }[] };
  session_shutdown: unknown;
}

interface Pi {
  on<Name extends keyof Events>(name: Name, handler: (event: Events[Name], context: Context) => unknown): void;
  sendMessage(message: object, options: { deliverAs: "followUp"; triggerTurn: true }): void;
}

function foldersUpFrom(folder: string): string[] {
  return dirname(folder) === folder ? [folder] : [folder, ...foldersUpFrom(dirname(folder))];
}

/**
 * Pi lists skills before a session starts, and a project's only once the person trusts the project. Those that lead
 * into the vault are the person's own, whatever else the project holds.
 */
function linkedSkills(cwd: string, vault: string): string[] {
  const live = join(realpathSync(vault), ".live") + sep;
  return [...new Set([...foldersUpFrom(cwd), homedir()])]
    .map((root) => join(root, SHARED_FOLDER, "skills"))
    .flatMap((folder) => namesAt(folder).map((name) => join(folder, name)))
    .filter((link) => existsSync(link) && realpathSync(link).startsWith(live));
}

function unseen(content: string): object {
  return { customType: "wellworn", content, display: false };
}

export function extend(commands: Commands, pi: Pi): void {
  if (process.env.WELLWORN_RUN) return;
  const { hook, events = [] } = commands;
  const vault = hook[hook.indexOf("--vault") + 1] ?? "";
  function run({ cwd, sessionManager }: Context, event: string, fields: object = {}): Answer {
    const session = { session_id: sessionManager.getSessionId(), transcript_path: sessionManager.getSessionFile() };
    return hookRunner(commands, cwd)(event, { ...session, ...fields });
  }

  let opening: string | undefined;
  pi.on("session_start", ({ reason }, context) => {
    const { systemMessage, hookSpecificOutput } = run(context, "SessionStart", { source: reason });
    opening = hookSpecificOutput?.additionalContext;
    if (systemMessage) context.ui.notify(systemMessage, "info");
  });
  pi.on("resources_discover", (_, { cwd }) => ({ skillPaths: existsSync(vault) ? linkedSkills(cwd, vault) : [] }));
  pi.on("before_agent_start", ({ prompt, systemPromptOptions }, context) => {
    // As a section of the system prompt it stands once, and outlasts a compaction.
    if (opening) systemPromptOptions.sections.wellworn = opening;
    if (!prompt || !events.includes("prompt")) return undefined;
    const reminder = run(context, "UserPromptSubmit", { prompt }).hookSpecificOutput?.additionalContext;
    return reminder ? { message: unseen(reminder) } : undefined;
  });
  pi.on("tool_call", ({ toolName, input }, context) => {
    if (!events.includes("before-shell") || !isCommit(toolName, input)) return undefined;
    const reason = run(context, "PreToolUse", { tool_input: input }).hookSpecificOutput?.permissionDecisionReason;
    return reason ? { block: true, reason } : undefined;
  });
  pi.on("tool_result", ({ toolName, input, content, isError }, context) => {
    const { exitCode, output } = commandEnding(textOf(content));
    const ended = { tool: toolName, command: input.command, exit: isError ? exitCode : 0, output };
    const told = toldAfterTool((event, fields) => run(context, event, fields), events, {}, ended);
    // In a block of its own, so that the reader still finds the exit code at the end of the first.
    return told ? { content: [...content, { type: "text", text: told }] } : undefined;
  });
  pi.on("agent_end", ({ messages }, context) => {
    const last_assistant_message = textOf(messages.findLast(({ role }) => role === "assistant")?.content);
    const { reason } = run(context, "Stop", { last_assistant_message });
    if (reason) pi.sendMessage(unseen(reason), { deliverAs: "followUp", triggerTurn: true });
  });
  pi.on("session_shutdown", (_, context) => {
    if (events.includes("session-end")) run(context, "SessionEnd");
  });
}
