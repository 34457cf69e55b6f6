// The folders into which projects' skills are linked.
import { existsSync } from "node:fs";
import { gitConfigOf, type MachineRecord, type Workplace, workplaceAt } from "../../agents/connections.ts";
import { projectsAt } from "../../lookup/project-at.ts";
import { readLive } from "../../vault/live.ts";
import { checkoutOf, readProjects } from "../../vault/projects.ts";
import { fileKey, stampOf } from "../../vault/stamp.ts";
import type { Vault } from "../../vault/vault.ts";

/** No session announces itself to a host without hooks, so for those a project's latest checkout is linked at once. */
async function unannounced(vault: Vault, { connections }: MachineRecord): Promise<string[]> {
  if (!connections.some(({ by, root }) => by === "links" && !root)) return [];
  const skilled = new Set(readLive(vault).flatMap(({ projects }) => projects));
  return (await readProjects(vault)).flatMap((project) => (skilled.has(project.name) && checkoutOf(project)) || []);
}

/**
 * Looks up the project of every workplace anew, since a scan may have joined or renamed it, with `added` among them.
 * Returns the change to make to the record.
 */
export async function surveyWorkplaces(
  vault: Vault,
  record: MachineRecord,
  added: string[] = [],
): Promise<(record: MachineRecord) => void> {
  const known = [...Object.values(record.workplaces), ...record.connections].flatMap(({ root }) => root ?? []);
  const folders = [...new Set([...known, ...added, ...(await unannounced(vault, record))])];
  const places = folders.filter((folder) => existsSync(folder)).map(workplaceAt);
  const roots = places.map(({ root }) => root);
  const stamps = places.map(({ repository }) => repository && stampOf(gitConfigOf(repository)));
  const projects = places.length > 0 ? await projectsAt(vault, roots) : [];
  const found = places.map((place, index): [string, Workplace] => {
    const project = projects[index];
    const stamp = stamps[index];
    return [fileKey(place.root), project === undefined ? {} : { ...place, project, stamp }];
  });
  return (latest) => {
    for (const folder of known) if (!roots.includes(folder)) delete latest.workplaces[fileKey(folder)];
    Object.assign(latest.workplaces, Object.fromEntries(found));
  };
}
