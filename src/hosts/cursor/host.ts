import { homedir } from "node:os";
import { join } from "node:path";
import { type Host, SHARED_FOLDER } from "../host.ts";

export const cursor: Host = {
  title: "Cursor",
  program: "cursor",
  folder: () => join(homedir(), ".cursor"),
  projectFolder: ".cursor",
  projectSkillsIn: SHARED_FOLDER,
  mcpServers: { userFiles: (folder) => [join(folder, "mcp.json")], projectFiles: [".cursor/mcp.json"] },
  // It runs the hooks that it finds in Claude Code's settings.
  isCaller: (input) => "cursor_version" in input,
};
