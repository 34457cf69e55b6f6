import { readRecord, workplaceAt } from "../agents/connections.ts";
import { fileKey } from "../vault/stamp.ts";
import type { Call } from "./call.ts";

export async function projectOf({ vault, cwd }: Call): Promise<string | undefined> {
  const { root } = workplaceAt(cwd);
  const workplace = readRecord(vault).workplaces[fileKey(root)];
  return workplace ? workplace.project : (await import("./project.lazy.ts")).projectAt(vault, root);
}
