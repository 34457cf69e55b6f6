// Connects hosts to the vault.
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join, relative } from "node:path";
import { ifReadable, UserError } from "../../vault-schema/user-error.ts";
import {
  type Connection,
  isSameConnection,
  type MachineRecord,
  readRecord,
  workplaceAt,
} from "../agents/connections.ts";
import { relink } from "../agents/links/relink.ts";
import { isTracked } from "../agents/links/tracked.ts";
import { applyChange } from "../agents/wiring/apply.ts";
import { ALWAYS } from "../agents/wiring/hooks.ts";
import { additionsFor, backupPath, planWiring, type Wiring } from "../agents/wiring/plan.ts";
import { keepProgram, programFor } from "../agents/wiring/program.ts";
import type { Target } from "../agents/wiring/target.ts";
import type { Addition } from "../hosts/adapter.ts";
import { textAt } from "../hosts/disk.ts";
import { findProgram } from "../hosts/find-program.ts";
import { canRunHooks, HOST_NAMES, HOSTS, type HostName } from "../hosts/index.ts";
import { mainCheckout } from "../hosts/worktree.ts";
import { isWithin } from "../vault/is-within.ts";
import type { Vault } from "../vault/vault.ts";
import { settleVault } from "../writing/change-vault.ts";
import { surveyWorkplaces } from "../writing/live/workplaces.ts";

export interface HostScope {
  /** Without any, all that are found. */
  hosts: HostName[];
  /** A folder of the one project that is meant. */
  project?: string | undefined;
}

export function detectHosts(): HostName[] {
  return HOST_NAMES.filter((host) => existsSync(HOSTS[host].folder()) || findProgram(HOSTS[host].program));
}

export function projectConnection(host: HostName, root: string, by: Connection["by"]): Connection {
  return { host, folder: join(root, HOSTS[host].projectFolder), root, repository: workplaceAt(root).repository, by };
}

export function connectionTo(host: HostName, project: string | undefined, by: Connection["by"]): Connection {
  if (project === undefined) return { host, folder: HOSTS[host].folder(), by };
  const { root } = workplaceAt(project);
  if (root === homedir()) throw new UserError("--project is for a project's folder, and this is the home folder", 2);
  return projectConnection(host, root, by);
}

export function chooseConnections({ hosts, project }: HostScope, { hooks }: { hooks: boolean }): Connection[] {
  const chosen = hosts.length > 0 ? [...new Set(hosts)] : detectHosts();
  if (chosen.length === 0) {
    throw new UserError(`no agent was found on this machine; name one with --host: ${HOST_NAMES.join(", ")}`);
  }
  return chosen.map((host) => connectionTo(host, project, hooks && canRunHooks(host) ? "install" : "links"));
}

export function targetsOf(vault: Vault, connections: Connection[]): Target[] {
  return connections.map((connection) => ({ connection, program: programFor(vault), settings: vault.settings }));
}

export function otherConnections(vault: Vault, connections: Connection[]): Connection[] {
  return readRecord(vault).connections.filter((old) => !connections.some((one) => isSameConnection(old, one)));
}

/** With links alone, the hooks of an earlier install go. */
export function planInstall(vault: Vault, connections: Connection[]): Wiring {
  const wired = readRecord(vault).connections.filter(({ by }) => by === "install");
  const unwired = connections.filter((one) => one.by === "links" && wired.some((old) => isSameConnection(old, one)));
  return planWiring({
    wanted: targetsOf(
      vault,
      connections.filter(({ by }) => by === "install"),
    ),
    unwanted: targetsOf(vault, unwired),
    kept: targetsOf(vault, otherConnections(vault, connections)),
  });
}

/** The project's checkout in whose folder for the host this file lies: its own, or a linked worktree's main one. */
function checkoutWith(file: string, { host, root, repository }: Connection): string | undefined {
  const checkouts = root ? [root, mainCheckout(root, repository)] : [];
  return checkouts.find((checkout) => isWithin(file, join(checkout, HOSTS[host].projectFolder)));
}

/** The files that a change would put this machine's paths into, and that a project shares through git. */
export function sharedFiles(connections: Connection[], { changes }: Wiring): string[] {
  const inGit = connections.filter(({ by, repository }) => by === "install" && repository);
  return changes
    .map(({ path }) => path)
    .filter((path) => inGit.flatMap((one) => checkoutWith(path, one) ?? []).some((root) => isTracked(root, path)));
}

/** Of a file that the project had, only the backup is ours, and of one that we left alone, nothing. */
function ownFile({ file, remove }: Addition): string | undefined {
  if (existsSync(backupPath(file))) return backupPath(file);
  const text = textAt(file) ?? "";
  return ifReadable(() => remove(text) !== text) ? file : undefined;
}

/** A line that hides a file from git holds in every worktree. */
function hiddenFiles(vault: Vault, connection: Connection): string[] {
  const { root } = connection;
  if (!root) return [];
  return targetsOf(vault, [connection])
    .flatMap(additionsFor)
    .flatMap((addition) => {
      const checkout = checkoutWith(addition.file, connection);
      const ours = checkout && ownFile(addition);
      return checkout && ours ? join(root, relative(checkout, ours)) : [];
    });
}

/** Plans anew, since a host may have written its settings while the person read the diff. */
export async function install(vault: Vault, connections: Connection[]): Promise<Wiring & { record: MachineRecord }> {
  await settleVault(vault);
  const wiring = planInstall(vault, connections);
  const program = programFor(vault);
  await relink(vault, (record) => {
    if (connections.some(({ by }) => by === "install")) keepProgram(record, program);
    for (const change of wiring.changes) applyChange(record, change);
    const fresh = connections.map((connection) =>
      connection.by === "install"
        ? { ...connection, program, events: ALWAYS, hidden: hiddenFiles(vault, connection) }
        : connection,
    );
    record.connections = [...otherConnections(vault, connections), ...fresh];
    record.removed = record.removed.filter((host) => !connections.some((one) => one.host === host));
  });
  // The package's own skills go live only now that there is a host for them.
  await settleVault(vault);
  return { ...wiring, record: await relink(vault, await surveyWorkplaces(vault, readRecord(vault))) };
}
