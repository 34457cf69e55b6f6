import { dirname, sep } from "node:path";
import type { Skill } from "../../vault-schema/contents.ts";
import { installedSkillFiles, projectSkillFolders, userSkillFolders } from "../agents/skill-folders.ts";
import { type NoteSource, readNotes } from "../vault/note-cache.ts";
import { checkoutOf, readProjects } from "../vault/projects.ts";
import type { Vault } from "../vault/vault.ts";

interface Installed {
  folders: string[];
  /** Empty for the folders that hold for every project. */
  projects: string[];
}

function sources({ folders, projects }: Installed): NoteSource<Skill>[] {
  return installedSkillFiles(folders).map((file) => ({
    paths: [file],
    async parse(read) {
      const { parseSkill } = await import("../../vault-schema/skill.ts");
      return { ...parseSkill(dirname(file).replaceAll(sep, "/"), { skill: await read(file) }), projects };
    },
  }));
}

/** Where the hosts look for skills: in each project that is on this machine, and for every project. */
async function installedFolders(vault: Vault): Promise<Installed[]> {
  const inProjects = (await readProjects(vault)).flatMap((project) => {
    const root = checkoutOf(project);
    return root ? { folders: projectSkillFolders(root), projects: [project.name] } : [];
  });
  return [...inProjects, { folders: userSkillFolders(), projects: [] }];
}

/** The skills that the person has from elsewhere. */
export async function readInstalledSkills(vault: Vault): Promise<Skill[]> {
  const { values } = await readNotes(vault, "installed", (await installedFolders(vault)).flatMap(sources));
  // Where links cannot be made, Wellworn's own skills lie there as copies.
  return values.filter(({ metadata }) => !(metadata.status === "active" && metadata.trust));
}
