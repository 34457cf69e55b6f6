// Which project a folder on this machine belongs to, also when the ledger has never seen that folder.

import type { Episode } from "../../vault-schema/episode.ts";
import { timestamp } from "../../vault-schema/time.ts";
import { locate, type Place } from "../capture/place.ts";
import { DEFAULT_HOST } from "../hosts/index.ts";
import { readProjects } from "../vault/projects.ts";
import type { Vault } from "../vault/vault.ts";

function visitTo(place: Place): Episode {
  const now = timestamp(Date.now());
  const nothing = { id: "", title: "", answer: "", events: 0, finished: true, turns: [], highlights: [] };
  return { ...place, ...nothing, host: DEFAULT_HOST, session: place.folder, started: now, ended: now };
}

/** For each folder, the project in which a session there would be filed. Nothing for one that the settings exclude. */
export async function projectsAt(vault: Vault, folders: string[]): Promise<(string | undefined)[]> {
  const places = folders.map(locate);
  const projects = await readProjects(vault);
  const names = new Map(projects.flatMap(({ name, folders }) => folders.map((folder) => [folder, name])));
  const unknown = places.filter(({ folder }) => !names.has(folder));
  if (unknown.length > 0) {
    const joined = await (await import("../capture/record.ts")).projectsWith(vault, unknown.map(visitTo));
    for (const { folder } of unknown) {
      // A visit may bring a remote that would rename the project. Its skills still go by the ledger's name.
      const same = projects.find(({ folders }) => folders.some((other) => joined.get(other) === joined.get(folder)));
      names.set(folder, same?.name ?? joined.get(folder) ?? "");
    }
  }
  const { exclude } = vault.settings;
  if (exclude.paths.length + exclude.projects.length === 0) return places.map(({ folder }) => names.get(folder));
  const { hasPlace, hasName } = (await import("../capture/exclusion.ts")).exclusionFrom(exclude);
  return places.map((place) => {
    const name = names.get(place.folder) ?? "";
    return hasPlace(place) || hasName(name) ? undefined : name;
  });
}
