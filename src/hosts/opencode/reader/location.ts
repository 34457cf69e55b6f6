import { join, resolve } from "node:path";
import { namesIn } from "../../reading/listing.ts";

function dataFolder(home: string, env: NodeJS.ProcessEnv): string {
  return join(env.XDG_DATA_HOME || join(home, ".local", "share"), "opencode");
}

/** The one that the `opencode` program opens. */
export function ownDatabase(home: string, env: NodeJS.ProcessEnv): string {
  return resolve(dataFolder(home, env), env.OPENCODE_DB || "opencode.db");
}

/** Preview builds keep one each. The folder's other files, credentials among them, are never opened. */
export function databases(home: string, env: NodeJS.ProcessEnv): string[] {
  const folder = dataFolder(home, env);
  const others = namesIn(folder).filter((name) => /^opencode-.+\.db$/.test(name));
  return [ownDatabase(home, env), ...others.map((name) => join(folder, name))];
}
