import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Adapter } from "../adapter.ts";
import { namesAt } from "../disk.ts";
import { hookFile } from "./hooks.ts";
import { copilot } from "./host.ts";
import { reader } from "./reader/index.ts";

/** Beside a session's events lie its plans, snapshots and files, which are no transcripts. Older clients kept one file. */
function transcripts(): string[] {
  const state = join(copilot.folder(), "session-state");
  const files = namesAt(state).map((name) => join(state, name, name.endsWith(".jsonl") ? "" : "events.jsonl"));
  return files.length > 0 ? files.filter((file) => existsSync(file)) : [state];
}

export const adapter: Adapter = {
  history: { folders: transcripts, transcript: reader },
  wiring: {
    plugin: hookFile,
    mcpServer: ({ folder, root }) => ({ file: join(folder, root ? "mcp.json" : "mcp-config.json") }),
    offSwitches({ folder, root }) {
      const inProject = root
        ? ["settings.local.json", "settings.json"].map((name) => join(folder, "copilot", name))
        : [];
      const files = [...inProject, ...["settings.json", "config.json"].map((name) => join(copilot.folder(), name))];
      return [
        { files, key: ["disableAllHooks"], value: true, turnsOff: "all hooks" },
        { files, key: ["disabledMcpServers"], value: "wellworn", turnsOff: "our MCP server" },
      ];
    },
  },
  sessionIdVariable: "COPILOT_AGENT_SESSION_ID",
};
