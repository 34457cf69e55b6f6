import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Adapter } from "../adapter.ts";
import { namesAt } from "../disk.ts";
import { cursor } from "./host.ts";
import { reader } from "./reader/index.ts";

/** Beside a project's transcripts lie its terminals' output and its servers' descriptions. */
function historyFolders(): string[] {
  const projects = join(cursor.folder(), "projects");
  const folders = namesAt(projects).map((project) => join(projects, project, "agent-transcripts"));
  return folders.length > 0 ? folders.filter((folder) => existsSync(folder)) : [projects];
}

export const adapter: Adapter = {
  history: { folders: historyFolders, transcript: reader, lacksTimes: true },
  wiring: {},
};
