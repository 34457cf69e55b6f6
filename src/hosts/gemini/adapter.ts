import { dirname, join } from "node:path";
import type { Adapter } from "../adapter.ts";
import { namesAt } from "../disk.ts";
import { gemini } from "./host.ts";
import { reader } from "./reader/index.ts";

/** Beside a project's `chats` lie checkpoints, logs and saved output, which are no transcripts. */
function historyFolders(): string[] {
  const usual = join(gemini.folder(), "tmp");
  const underMacSandbox = join(dirname(gemini.folder()), ".cache", ".gemini", "tmp");
  const chats = [usual, underMacSandbox].flatMap((tmp) => namesAt(tmp).map((project) => join(tmp, project, "chats")));
  return chats.length > 0 ? chats : [usual];
}

export const adapter: Adapter = {
  history: { folders: historyFolders, transcript: reader, hasProjectFolders: true },
  wiring: {
    hooks: {
      file: "settings.json",
      projectFile: "settings.json",
      second: 1000,
    },
    mcpServer: ({ folder }) => ({ file: join(folder, "settings.json") }),
    offSwitches({ folder }) {
      const files = [folder, gemini.folder()].map((one) => join(one, "settings.json"));
      const enablement = [join(gemini.folder(), "mcp-server-enablement.json")];
      return [
        { files, key: ["hooksConfig", "enabled"], value: false, turnsOff: "all hooks" },
        { files, key: ["mcp", "excluded"], value: "wellworn", turnsOff: "our MCP server" },
        { files: enablement, key: ["wellworn", "enabled"], value: false, turnsOff: "our MCP server" },
      ];
    },
  },
  sessionIdVariable: "GEMINI_SESSION_ID",
  loadRunner: () => import("./runner.ts"),
};
