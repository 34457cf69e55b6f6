import { homedir } from "node:os";
import { join } from "node:path";
import type { Adapter } from "../adapter.ts";
import { claudeCode, stateFile } from "./host.ts";
import { reader } from "./reader/index.ts";

/** With a model of 200,000 tokens. */
const USUAL_LISTING_BUDGET = 8000;

function historyFolders(): string[] {
  const older = process.env.CLAUDE_CONFIG_DIR ? [] : [join(homedir(), ".config", "claude")];
  return [claudeCode.folder(), ...older].map((folder) => join(folder, "projects"));
}

export const adapter: Adapter = {
  history: { folders: historyFolders, transcript: reader, hasProjectFolders: true },
  wiring: {
    hooks: {
      file: "settings.json",
      // The commands hold this machine's paths, so they stay out of the file that a team shares.
      projectFile: "settings.local.json",
      second: 1,
      offSwitch: { key: ["disableAllHooks"], value: true },
      hasPosixShellOnWindows: true,
    },
    mcpServer({ folder, root }) {
      // A project's own servers stand in the user's file too, where they do not reach the team.
      if (root) return { file: stateFile(process.env.CLAUDE_CONFIG_DIR), under: ["projects", root] };
      return { file: stateFile(folder === join(homedir(), ".claude") ? undefined : folder) };
    },
    statusLineFile: "settings.json",
    skillListing: {
      budget: () => Number(process.env.SLASH_COMMAND_TOOL_CHAR_BUDGET) || USUAL_LISTING_BUDGET,
      longestEntry: 1536,
      setting: "skillListingBudgetFraction",
    },
    removePlugin: "claude plugin uninstall wellworn",
  },
  sessionIdVariable: "CLAUDE_CODE_SESSION_ID",
  sessionVariables: /^(?:CLAUDECODE|CLAUDE_CODE_(?:SESSION_ID|ENTRYPOINT|SSE_PORT)|CLAUDE_PROJECT_DIR)$/,
  loadRunner: () => import("./runner.ts"),
};
