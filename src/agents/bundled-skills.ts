import { existsSync } from "node:fs";
import { join } from "node:path";
import { SKILL_FILE } from "../../vault-schema/layout.ts";
import { namesAt } from "../hosts/disk.ts";
import { packageFolder } from "./own-command.ts";

export interface PackagedSkill {
  name: string;
  folder: string;
}

function skillsUnder(part: string): PackagedSkill[] {
  const root = join(packageFolder(), part);
  return namesAt(root)
    .map((name) => ({ name, folder: join(root, name) }))
    .filter(({ folder }) => existsSync(join(folder, SKILL_FILE)));
}

/** The skills that come with the package, which `install` links beside the vault's. */
export function bundledSkills(): PackagedSkill[] {
  return skillsUnder("skills");
}

/** Those that `install` only offers. They lie outside `skills/`, all of which the plugin loads. */
export function starterSkills(): PackagedSkill[] {
  return skillsUnder("starters");
}
