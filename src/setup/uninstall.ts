// Takes out of the hosts what was put there. The vault stays.
import { existsSync, readFileSync, realpathSync, rmSync } from "node:fs";
import { dirname } from "node:path";
import { type Connection, covers, isSameConnection, readRecord } from "../agents/connections.ts";
import { linksIn } from "../agents/links/link-folder.ts";
import { readAdoptions } from "../agents/links/originals.ts";
import { relink } from "../agents/links/relink.ts";
import { strayProjects } from "../agents/links/stray-links.ts";
import { projectLinkFolder, userLinkFolders } from "../agents/skill-folders.ts";
import { applyChange } from "../agents/wiring/apply.ts";
import { planWiring, type Wiring } from "../agents/wiring/plan.ts";
import { keptCopyFolder } from "../agents/wiring/program.ts";
import { HOST_NAMES } from "../hosts/index.ts";
import { giveBack } from "../sharing/import/adopt.ts";
import { livePath } from "../vault/live.ts";
import type { Vault } from "../vault/vault.ts";
import { settleVault } from "../writing/change-vault.ts";
import { connectionTo, type HostScope, otherConnections, projectConnection, targetsOf } from "./install.ts";

/**
 * Those on record, and wherever an install would have gone, since the record may have been deleted with the vault, and
 * a project may have moved.
 */
export function connectionsIn(vault: Vault, { hosts, project }: HostScope): Connection[] {
  const record = readRecord(vault);
  const chosen = hosts.length > 0 ? hosts : HOST_NAMES;
  const usual = chosen.map((host) => connectionTo(host, project, "install"));
  const recorded = record.connections.filter((old) =>
    usual.some((one) => one.host === old.host && (!one.root || (old.root && covers(old, one)))),
  );
  const moved = (project === undefined ? strayProjects(vault, record) : []).flatMap((root) =>
    chosen.map((host) => projectConnection(host, root, "install")),
  );
  return [...recorded, ...[...usual, ...moved].filter((one) => !recorded.some((old) => isSameConnection(old, one)))];
}

function mentionsUs(path: string): boolean {
  try {
    return /wellworn(?:\.js|-hook)/.test(readFileSync(path, "utf8"));
  } catch {
    return false;
  }
}

export function planUninstall(vault: Vault, connections: Connection[]): Wiring {
  const kept = targetsOf(vault, otherConnections(vault, connections));
  const { changes, faults } = planWiring({ unwanted: targetsOf(vault, connections), kept });
  // A broken file that holds nothing of ours is none of our business.
  return { changes, faults: faults.filter(({ path }) => mentionsUs(path)) };
}

function countLinks(vault: Vault): number {
  return Object.entries(readRecord(vault).linked).flatMap(([folder, { names }]) => (existsSync(folder) ? names : []))
    .length;
}

export async function uninstall(vault: Vault, connections: Connection[]): Promise<Wiring & { links: number }> {
  const wiring = planUninstall(vault, connections);
  // A connection whose file cannot be edited stays on record, so that the next uninstall tries again.
  const stuck = connections.filter((connection) => planUninstall(vault, [connection]).faults.length > 0);
  const links = countLinks(vault);
  const folders = connections.flatMap((connection) =>
    connection.root
      ? (projectLinkFolder(connection.host, connection.root) ?? [])
      : userLinkFolders(connection, vault.settings),
  );
  const { linked, live = livePath(vault) } = readRecord(vault);
  const strays = [...new Set(folders.filter((folder) => existsSync(folder)).map((folder) => realpathSync(folder)))]
    .filter((folder) => !(folder in linked))
    .map((folder) => ({ folder, names: linksIn(folder, [livePath(vault), live]) }))
    .filter(({ names }) => names.length > 0);
  // A change made through a copy is saved before the copy goes.
  if (Object.values(readRecord(vault).linked).some(({ copies }) => copies.length > 0)) await settleVault(vault);
  if (otherConnections(vault, connections).length === 0) await giveBack(vault, readAdoptions(vault));
  await relink(
    vault,
    (record) => {
      for (const change of wiring.changes) applyChange(record, change);
      record.connections = [...otherConnections(vault, connections), ...stuck];
      // What was made for the links of a project that has moved is on record under its old path.
      record.created.push(...strays.flatMap(({ folder }) => [folder, dirname(folder)]));
      record.repositories.push(...connections.flatMap(({ repository }) => repository ?? []));
      record.removed = [...new Set([...record.removed, ...connections.map(({ host }) => host)])];
      if (record.connections.length === 0) record.workplaces = {};
      if (!record.connections.some(({ by }) => by === "install"))
        rmSync(keptCopyFolder(vault), { recursive: true, force: true });
    },
    folders,
  );
  return { ...wiring, links: links + strays.flatMap(({ names }) => names).length - countLinks(vault) };
}
