import { homedir } from "node:os";
import { join } from "node:path";
import { type Host, SHARED_FOLDER } from "../host.ts";

const usualFolder = (): string => join(homedir(), ".copilot");
const folder = (): string => process.env.COPILOT_HOME || usualFolder();

/** A subagent's hooks have its own id for the session's, and only the end of a turn names the transcript. */
function plainInput(input: Record<string, unknown>): Record<string, unknown> {
  const session = String(input.parent_agent_id ?? input.session_id ?? input.sessionId ?? "");
  const transcript_path = join(folder(), "session-state", session, "events.jsonl");
  return { transcript_path, error: Object(input.tool_result).text_result_for_llm, ...input, session_id: session };
}

export const copilot: Host = {
  title: "Copilot CLI",
  program: "copilot",
  resume: (session) => `copilot --resume=${session}`,
  folder,
  projectFolder: ".github",
  // Once its folder is moved, it no longer reads the shared one.
  userSkills: (own) => join(own === usualFolder() ? join(homedir(), SHARED_FOLDER) : own, "skills"),
  projectSkillsIn: SHARED_FOLDER,
  instructionFiles: { choices: [["AGENTS.md", ".github/copilot-instructions.md", "CLAUDE.md", "GEMINI.md"]] },
  mcpServers: {
    userFiles: (own) => [join(own, "mcp-config.json")],
    projectFiles: [".mcp.json", ".github/mcp.json"],
    unlisted: /^github-mcp-server$/,
  },
  hooks: {
    events: {
      "session-start": { name: "SessionStart" },
      "subagent-start": { name: "SubagentStart" },
      stop: { name: "Stop" },
      prompt: { name: "UserPromptSubmit" },
      "before-shell": { name: "PreToolUse", matcher: "Bash" },
      "after-edit": { name: "PostToolUse", matcher: "Bash|Edit|Write" },
      // To it, a command that fails is a call that succeeded.
      "shell-failure": { name: "PostToolUse", matcher: "Bash" },
      "session-end": { name: "SessionEnd" },
    },
    plainInput,
    context: (additionalContext) => ({ additionalContext }),
    borrowsHooks: true,
    withholdsReply: true,
  },
  isCaller: (input) => "timestamp" in input && process.env.COPILOT_PROJECT_DIR !== undefined,
};
