import { homedir } from "node:os";
import { join, resolve, sep } from "node:path";
import type { Adapter, OffSwitch, ServerPlace, WiredFolder } from "../adapter.ts";
import { isLinkedWorktree, mainCheckout } from "../worktree.ts";
import { claudeCode, stateFile } from "./host.ts";
import { reader } from "./reader/index.ts";

/** With a model of 200,000 tokens. */
const USUAL_LISTING_BUDGET = 8000;

function historyFolders(): string[] {
  const older = process.env.CLAUDE_CONFIG_DIR ? [] : [join(homedir(), ".config", "claude")];
  return [claudeCode.folder(), ...older].map((folder) => join(folder, "projects"));
}

/** The worktrees of a repository share one entry: the main checkout's, or a bare repository's own. */
function projectKey(root: string, repository: string | undefined): string {
  const main = mainCheckout(root, repository);
  return (main === root && repository && isLinkedWorktree(root) ? repository : main).replaceAll(sep, "/");
}

function mcpServer({ folder, root, repository }: WiredFolder): ServerPlace & { elsewhere: ServerPlace[] } {
  const [moved, usual] = [process.env.CLAUDE_CONFIG_DIR, join(homedir(), ".claude")];
  if (!root && resolve(folder) !== usual) return { file: stateFile(folder), elsewhere: [] };
  // The variable moves the file whenever it is set, even to the usual folder.
  const file = stateFile(root || (moved && resolve(moved) === usual) ? moved : undefined);
  const files = [...new Set([file, stateFile(undefined), stateFile(usual)])];
  if (!root) return { file, elsewhere: files.slice(1).map((other) => ({ file: other })) };
  // A project's own servers stand in the user's file too, where they do not reach the team.
  const keys = [...new Set([projectKey(root, repository), root])];
  const [, ...elsewhere] = files.flatMap((one) => keys.map((key) => ({ file: one, under: ["projects", key] })));
  return { file, under: ["projects", projectKey(root, repository)], elsewhere };
}

function offSwitches(wired: WiredFolder): OffSwitch[] {
  const { folder, root } = wired;
  const own = join(folder, "settings.json");
  const files = root ? [join(folder, "settings.local.json"), own, join(claudeCode.folder(), "settings.json")] : [own];
  const { file, under = [] } = mcpServer(wired);
  return [
    { files, key: ["disableAllHooks"], value: true, turnsOff: "all hooks" },
    { files: [file], key: [...under.map(String), "disabledMcpServers"], value: "wellworn", turnsOff: "our MCP server" },
  ];
}

export const adapter: Adapter = {
  history: { folders: historyFolders, transcript: reader, hasProjectFolders: true },
  wiring: {
    hooks: {
      file: "settings.json",
      // The commands hold this machine's paths, so they stay out of the file that a team shares.
      projectFile: "settings.local.json",
      second: 1,
      hasPosixShellOnWindows: true,
    },
    mcpServer,
    offSwitches,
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
