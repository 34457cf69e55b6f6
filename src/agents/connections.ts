// This machine's record of which hosts are connected to a vault, and of what was put outside it.
import { relative } from "node:path";
import { findCheckout } from "../capture/projects/checkout.ts";
import type { HookEvent } from "../hosts/host.ts";
import type { HostName } from "../hosts/index.ts";
import { type Located, readJson, statePath } from "../vault/machine-state.ts";

export interface Connection {
  host: HostName;
  /** The host's own folder, as its variables gave it at the time. */
  folder: string;
  /** For one project only: its root, and git's common directory, which its worktrees share. */
  root?: string;
  repository?: string;
  /** `hook`: a session announced itself, through the plugin or a hook that the person wired. */
  by: "install" | "links" | "hook";
  /** What its hooks run. */
  program?: { node: string; folder: string };
  /** The events that were wired, apart from the guards'. It tells a hook that is new from one that the person removed. */
  events?: HookEvent[];
  /** Files in the project that `install` created, which git is not to show. */
  hidden?: string[];
}

/** A folder in which a session has started. Of one that the settings exclude, nothing is kept but its key. */
export interface Workplace {
  root?: string;
  repository?: string;
  project?: string;
  /** Of the repository's settings, when the project was looked up. Another repository may be mounted there since. */
  stamp?: string;
}

/** One of the hosts' folders of skills, as it was left. */
export interface LinkedFolder {
  root?: string;
  repository?: string;
  /** The names that are ours there; those of them that are copies; and those that something else had taken. */
  names: string[];
  copies: string[];
  taken: string[];
  /** Why it could not be brought up to date. */
  failure?: string;
}

/** A skill's original folder that has given way to a link. */
export interface Adoption extends Pick<Workplace, "root" | "repository"> {
  /** Of the skill in the vault. */
  id: string;
  name: string;
  /** Where the original lay, and where it is kept meanwhile. */
  path: string;
  kept: string;
}

export interface MachineRecord {
  connections: Connection[];
  /** Hosts that were uninstalled. A session that is still open goes on running their hooks. */
  removed: HostName[];
  /** By the key of each one's root. */
  workplaces: Record<string, Workplace>;
  linked: Record<string, LinkedFolder>;
  /** Repositories in whose `info/exclude` we have lines. */
  repositories: string[];
  /** Folders that were made for our files, and go when they are empty. */
  created: string[];
  /** Folders from which a linked project has gone. `uninstall` looks for it there too. */
  movedFrom?: string[];
  adopted?: Adoption[];
  /** What the links point into. It tells them as ours after the vault has been moved. */
  live?: string;
}

export function recordPath(vault: Located): string {
  return statePath(vault, "connections.json");
}

export function readRecord(vault: Located): MachineRecord {
  const empty = { connections: [], removed: [], workplaces: {}, linked: {}, repositories: [], created: [] };
  return { ...empty, ...readJson<MachineRecord>(recordPath(vault)) };
}

/** The checkout around a folder, or outside git the folder itself. */
export function workplaceAt(cwd: string): { root: string; repository?: string } {
  const { root = cwd, repository } = findCheckout(cwd) ?? {};
  return { root, repository };
}

/** The file that names a repository's remotes. */
export function gitConfigOf(repository: string): string {
  return `${repository}/config`;
}

/** Windows tells neither case nor slashes apart. */
function isSame(a: string | undefined, b: string | undefined): boolean {
  return a !== undefined && b !== undefined && relative(a, b) === "";
}

export function covers(connection: Connection, { root, repository }: Workplace): boolean {
  if (connection.root === undefined || isSame(connection.root, root)) return true;
  return isSame(connection.repository, repository);
}

export function isSameConnection(a: Connection, b: Connection): boolean {
  return a.host === b.host && a.folder === b.folder;
}

/** Whether a hook is one that an uninstall has left running. The plugin's is not `uninstall`'s to remove. */
export function isLeftOver(record: MachineRecord, { host, plugin }: { host: HostName; plugin: boolean }): boolean {
  return !plugin && record.removed.includes(host) && !record.connections.some((other) => other.host === host);
}
