import { existsSync } from "node:fs";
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

/** The older place counts until the newer one has a file. */
function hooksFile(folder: string): string {
  const [newer, older] = [join(folder, "hooks.json"), join(folder, "hooks", "hooks.json")];
  return !existsSync(newer) && existsSync(older) ? older : newer;
}

export const adapter: Adapter = {
  history: { folders: transcripts, transcript: reader },
  wiring: {
    hooks: {
      file: "settings.json",
      projectFile: "settings.json",
      second: 1,
      hasCmdOnWindows: true,
      overridingFile: hooksFile,
    },
    mcpServer: ({ folder }) => ({ file: join(folder, "mcp.json") }),
    offSwitches: ({ folder }) => [
      { files: [hooksFile(folder)], key: ["hooksDisabled"], value: true, turnsOff: "all hooks" },
      { files: [join(folder, "settings.json")], key: ["hooks", "hooksDisabled"], value: true, turnsOff: "all hooks" },
      {
        files: [join(folder, "mcp.json")],
        key: ["mcpServers", "wellworn", "disabled"],
        value: true,
        turnsOff: "our MCP server",
      },
    ],
  },
};
