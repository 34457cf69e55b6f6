import type { Adapter } from "../adapter.ts";
import { opencode } from "./host.ts";
import { pluginLoader } from "./plugin-loader.ts";
import { databaseReader, exportReader, readMessages } from "./reader/index.ts";
import { databases } from "./reader/location.ts";

export const adapter: Adapter = {
  history: { folders: databases, transcript: exportReader, database: databaseReader, readMessages },
  wiring: {
    plugin: pluginLoader,
    offSwitches({ folder }) {
      const files = opencode.mcpServers?.userFiles(folder) ?? [];
      return [
        { files, key: ["plugins"], value: "-wellworn", turnsOff: "our plugin" },
        { files, key: ["mcp", "wellworn", "enabled"], value: false, turnsOff: "our MCP server" },
        { files, key: ["mcp", "servers", "wellworn", "disabled"], value: true, turnsOff: "our MCP server" },
      ];
    },
  },
  sessionIdVariable: "OPENCODE_SESSION_ID",
  sessionVariables: /^OPENCODE_SESSION_ID$/,
  loadRunner: () => import("./runner.ts"),
};
