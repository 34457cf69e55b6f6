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
    hooks: { file: "hooks.json", projectFile: "hooks.json", second: 1 },
    mcpServer: ({ folder }) => ({ file: join(folder, "config.toml") }),
    trust: {
      advice: "Start `codex`, and trust Wellworn's hooks when it asks, or under /hooks.",
      listHooks: async (wired) => (await import("./list-hooks.ts")).listHooks(wired),
    },
  },
  sessionIdVariable: "CODEX_THREAD_ID",
  loadRunner: () => import("./runner.ts"),
};
