import { join } from "node:path";
import type { Adapter } from "../adapter.ts";
import { transcriptsIn } from "../disk.ts";
import { droid } from "./host.ts";
import { reader } from "./reader/index.ts";

/** Beside each session lie its settings, which are no transcript. */
function transcripts(): string[] {
  const sessions = join(droid.folder(), "sessions");
  const files = transcriptsIn(sessions, (name) => name.endsWith(".jsonl"));
  return files.length > 0 ? files : [sessions];
}

export const adapter: Adapter = {
  history: { folders: transcripts, transcript: reader },
  wiring: {
    hooks: {
      file: "settings.json",
      projectFile: "settings.json",
      second: 1,
    },
    mcpServer: ({ folder }) => ({ file: join(folder, "mcp.json") }),
  },
};
