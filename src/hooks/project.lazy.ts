import { projectsAt } from "../lookup/project-at.ts";
import type { Located } from "../vault/machine-state.ts";
import { openVault } from "../vault/vault.ts";

/** For a folder that the agent went to after its session had started elsewhere. */
export async function projectAt({ dir }: Located, folder: string): Promise<string | undefined> {
  return (await projectsAt(await openVault(dir), [folder]))[0];
}
