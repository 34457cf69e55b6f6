import { existsSync } from "node:fs";
import { join } from "node:path";
import { SKILL_FILE } from "../../../vault-schema/layout.ts";
import type { Located } from "../../vault/machine-state.ts";
import { readRecord } from "../connections.ts";

/** Links that were made and are now gone, or lead nowhere. A project that is gone as a whole has none. */
export function missingLinks(vault: Located): { name: string; path: string }[] {
  return Object.entries(readRecord(vault).linked)
    .filter(([, { root }]) => root === undefined || existsSync(root))
    .flatMap(([folder, { names }]) => names.map((name) => ({ name, path: join(folder, name) })))
    .filter(({ path }) => !existsSync(join(path, SKILL_FILE)));
}
