import { homedir } from "node:os";
import { join } from "node:path";
import { EVENTS } from "../claude-code/host.ts";
import { type Host, SHARED_FOLDER } from "../host.ts";

const SETTINGS_FILES = ["opencode.json", "opencode.jsonc"];

export const opencode: Host = {
  title: "OpenCode",
  program: "opencode",
  resume: (session) => `opencode --session ${session}`,
  folder: () =>
    process.env.OPENCODE_CONFIG_DIR || join(process.env.XDG_CONFIG_HOME || join(homedir(), ".config"), "opencode"),
  projectFolder: ".opencode",
  projectSkillsIn: SHARED_FOLDER,
  instructionFiles: { choices: [["AGENTS.md"], ["CLAUDE.md"]] },
  mcpServers: { userFiles: (folder) => SETTINGS_FILES.map((name) => join(folder, name)), projectFiles: SETTINGS_FILES },
  // It runs no commands as hooks. Our plugin does, and speaks as Claude Code does.
  hooks: { events: EVENTS, reloadsSkills: true },
};
