import { join } from "node:path";
import type { Adapter } from "../adapter.ts";
import { codex } from "./host.ts";
import { reader } from "./reader/index.ts";

export const adapter: Adapter = {
  history: {
    folders: () => ["sessions", "archived_sessions"].map((name) => join(codex.folder(), name)),
    transcript: reader,
  },
  wiring: {
    hooks: { file: "hooks.json", projectFile: "hooks.json", second: 1, isInMainCheckout: true },
    mcpServer: ({ folder }) => ({ file: join(folder, "config.toml") }),
    offSwitches({ folder }) {
      const files = [folder, codex.folder()].map((one) => join(one, "config.toml"));
      return [
        { files, key: ["features", "hooks"], value: false, turnsOff: "all hooks" },
        { files, key: ["mcp_servers", "wellworn", "enabled"], value: false, turnsOff: "our MCP server" },
      ];
    },
    trust: {
      advice: "Start `codex`, and trust Wellworn's hooks when it asks, or under /hooks.",
      listHooks: async (wired) => (await import("./list-hooks.ts")).listHooks(wired),
    },
  },
  sessionIdVariable: "CODEX_THREAD_ID",
  loadRunner: () => import("./runner.ts"),
};
