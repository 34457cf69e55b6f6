import { dirname, sep } from "node:path";
import type { Skill } from "../../../vault-schema/contents.ts";
import { installedSkillFiles, projectSkillFolders, userSkillFolders } from "../../agents/skill-folders.ts";
import { type NoteSource, readNotes } from "../../vault/note-cache.ts";
import { checkoutOf, readProjects } from "../../vault/projects.ts";
import type { Vault } from "../../vault/vault.ts";

function sources(folders: string[], projects: string[]): NoteSource<Skill>[] {
  return installedSkillFiles(folders).map((file) => ({
    paths: [file],
    async parse(read) {
      const { parseSkill } = await import("../../../vault-schema/skill.ts");
      return { ...parseSkill(dirname(file).replaceAll(sep, "/"), { skill: await read(file) }), projects };
    },
  }));
}

/** The skills that the person has from elsewhere: for every project, and in each project that is on this machine. */
export async function readInstalledSkills(vault: Vault): Promise<Skill[]> {
  const inProjects = (await readProjects(vault)).flatMap((project) => {
    const root = checkoutOf(project);
    return root ? sources(projectSkillFolders(root), [project.name]) : [];
  });
  const { values } = await readNotes(vault, "installed", [...inProjects, ...sources(userSkillFolders(), [])]);
  // Where links cannot be made, Wellworn's own skills lie there as copies.
  return values.filter(({ metadata }) => !(metadata.status === "active" && metadata.trust));
}
