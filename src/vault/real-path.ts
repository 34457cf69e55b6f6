import { existsSync, realpathSync } from "node:fs";
import { basename, dirname, join } from "node:path";

/** With links resolved, as far as it exists. */
export function realPath(path: string): string {
  if (existsSync(path) || path === dirname(path)) return realpathSync(path);
  return join(realPath(dirname(path)), basename(path));
}
