import { homedir } from "node:os";
import { join } from "node:path";
import { EVENTS } from "../claude-code/host.ts";
import { type Host, SHARED_FOLDER } from "../host.ts";

/** Pi expands a `~` in the paths that it is given. */
export function piPath(variable: string): string | undefined {
  return process.env[variable]?.replace(/^~(?=$|[\\/])/, homedir) || undefined;
}

export const pi: Host = {
  title: "Pi",
  program: "pi",
  resume: (session) => `pi --session ${session}`,
  folder: () => piPath("PI_CODING_AGENT_DIR") ?? join(homedir(), ".pi", "agent"),
  projectFolder: ".pi",
  projectSkillsIn: SHARED_FOLDER,
  instructionFiles: { choices: [["AGENTS.override.md"], ["AGENTS.md"], ["CLAUDE.md"]] },
  mcpServers: { userFiles: (folder) => [join(folder, "mcp.json")], projectFiles: [".pi/mcp.json"] },
  // It runs no commands as hooks. Our extension does, and speaks as Claude Code does.
  hooks: { events: EVENTS },
};
