import type { Adapter } from "../adapter.ts";
import { pluginLoader } from "./plugin-loader.ts";
import { databaseReader, exportReader, readMessages } from "./reader/index.ts";
import { databases } from "./reader/location.ts";

export const adapter: Adapter = {
  history: { folders: databases, transcript: exportReader, database: databaseReader, readMessages },
  wiring: { plugin: pluginLoader },
  sessionIdVariable: "OPENCODE_SESSION_ID",
  sessionVariables: /^OPENCODE_SESSION_ID$/,
  loadRunner: () => import("./runner.ts"),
};
