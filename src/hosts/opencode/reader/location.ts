import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { namesAt } from "../../disk.ts";

function dataFolder(): string {
  return join(process.env.XDG_DATA_HOME || join(homedir(), ".local", "share"), "opencode");
}

/** The one that the `opencode` program opens. */
function ownDatabase(): string {
  return resolve(dataFolder(), process.env.OPENCODE_DB || "opencode.db");
}

/** Preview builds keep one each. The folder's other files, credentials among them, are never opened. */
export function databases(): string[] {
  const folder = dataFolder();
  const others = namesAt(folder).filter((name) => /^opencode-.+\.db$/.test(name));
  return [ownDatabase(), ...others.map((name) => join(folder, name))];
}
