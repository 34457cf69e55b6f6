// Which skills belong in which of the hosts' folders.

import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { dirname } from "node:path";
import { nameForHosts } from "../../../vault-schema/names.ts";
import type { Settings } from "../../../vault-schema/settings.ts";
import { isWithin } from "../../vault/is-within.ts";
import type { LiveSkill } from "../../vault/live.ts";
import { realPath } from "../../vault/real-path.ts";
import { type Connection, covers, type MachineRecord, type Workplace } from "../connections.ts";
import { projectLinkFolder, userLinkFolders } from "../skill-folders.ts";

export interface WantedFolder extends Pick<Workplace, "root" | "repository"> {
  names: string[];
}

/** The package's own skills need the MCP server, which links alone lack; the plugin brings its own copies. */
function userWide(skills: LiveSkill[], { by }: Connection): LiveSkill[] {
  return skills.filter(({ projects, bundled }) => projects.length === 0 && (!bundled || by === "install"));
}

export function wantedLinks(record: MachineRecord, skills: LiveSkill[], settings: Settings): Map<string, WantedFolder> {
  const wanted = new Map<string, WantedFolder>();
  function want(folder: string, chosen: LiveSkill[], { root, repository }: Workplace = {}): void {
    const names = [...(wanted.get(folder)?.names ?? []), ...chosen.map(({ name }) => nameForHosts(name))];
    if (names.length > 0) wanted.set(folder, { root, repository, names: [...new Set(names)] });
  }

  for (const adoption of record.adopted ?? []) {
    const adopted = skills.filter(({ name }) => name === adoption.name);
    if (existsSync(dirname(adoption.path))) want(dirname(adoption.path), adopted, adoption);
  }
  for (const connection of record.connections) {
    const everywhere = userWide(skills, connection);
    if (!connection.root) {
      // Many people link one host's folder to another's.
      for (const folder of userLinkFolders(connection, settings)) want(realPath(folder), everywhere);
    }
    for (const workplace of Object.values(record.workplaces)) {
      const { root, repository, project = "" } = workplace;
      const folder = root && covers(connection, workplace) && projectLinkFolder(connection.host, root);
      if (!folder || !existsSync(root)) continue;
      const [real, realRoot] = [realPath(folder), realPath(root)];
      // In the home folder, or through a link that leads out of the project, its skills would reach other projects.
      if (realRoot === realPath(homedir()) || real === realRoot || !isWithin(real, realRoot)) continue;
      const own = skills.filter(({ projects }) => projects.includes(project));
      want(real, connection.root ? [...own, ...everywhere] : own, { root: realRoot, repository });
    }
  }
  return wanted;
}

/** The linked folders that a session in this workplace reads: the user's, and the project's own. */
export function foldersSeenFrom({ linked }: MachineRecord, { root }: Workplace): string[] {
  const realRoot = root && realPath(root);
  return Object.keys(linked).filter((folder) => [undefined, realRoot].includes(linked[folder]?.root));
}
