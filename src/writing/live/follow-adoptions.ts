import { putBack } from "../../agents/links/originals.ts";
import { relink } from "../../agents/links/relink.ts";
import { readContents } from "../../vault/contents.ts";
import type { Vault } from "../../vault/vault.ts";

/** Links follow a skill that was renamed. One that is a skill no more, as after an undo, gets its original back. */
export async function followAdoptions(vault: Vault): Promise<void> {
  const { skills, archive, unreadable } = await readContents(vault);
  const known = [...skills, ...archive.filter(({ kind }) => kind === "skill")];
  await relink(vault, (record) => {
    for (const adoption of record.adopted ?? []) {
      const skill = known.find(({ id }) => id === adoption.id);
      if (skill) adoption.name = skill.name;
      else if (!unreadable.some(({ path }) => path.includes(`/${adoption.name}/`))) putBack(vault, record, adoption);
    }
  });
}
