import { existsSync } from "node:fs";
import { join } from "node:path";
import { SKILL_FILE } from "../../vault-schema/layout.ts";
import { packageFolder } from "./own-command.ts";
import { entriesOf } from "./skill-folders.ts";

/** The skills that come with the package, which `install` links beside the vault's. */
export function bundledSkills(): { name: string; folder: string }[] {
  const root = join(packageFolder(), "skills");
  return entriesOf(root)
    .map((name) => ({ name, folder: join(root, name) }))
    .filter(({ folder }) => existsSync(join(folder, SKILL_FILE)));
}
