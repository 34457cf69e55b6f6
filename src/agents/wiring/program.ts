// The commands that hosts are given. They name Node and our files in full, so a project's own Node or PATH cannot matter.
import { cpSync, existsSync, realpathSync, rmSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import type { HostName } from "../../hosts/index.ts";
import { readText, writeAtomic } from "../../vault/files.ts";
import type { Located } from "../../vault/machine-state.ts";
import { fileKey } from "../../vault/stamp.ts";
import type { MachineRecord } from "../connections.ts";
import { createFolder } from "../links/created-folders.ts";
import { HOOK_SCRIPT, packageFolder } from "../own-command.ts";
import { launcherScript, owningNode, versionFolder } from "./launcher.ts";

/** Where npx, `pnpm dlx`, `yarn dlx` and bunx unpack a package for one run. */
const TEMPORARY_FOLDER = /[\\/](?:_npx|dlx|dlx-\d+|bunx-[^\\/]+)[\\/]/;
/** Links that a package manager keeps pointing at its current Node, while the real file's path holds a version. */
const LASTING_NODES = ["/opt/homebrew/bin/node", "/usr/local/bin/node", "/home/linuxbrew/.linuxbrew/bin/node"];
const PACKAGE_PARTS = ["package.json", "dist", "skills", "starters"];

export interface Program {
  node: string;
  /** The package's folder. */
  folder: string;
  vault: string;
}

export function dataHome(): string {
  return process.env.XDG_DATA_HOME || join(homedir(), ".local", "share");
}

export function keptCopyFolder({ dir }: Located): string {
  return join(dataHome(), "wellworn", fileKey(dir));
}

export function launcherPath(vault: Located): string {
  return join(keptCopyFolder(vault), "node");
}

/** What hosts run for Node: a path that outlives an upgrade of the one that runs now. */
export function lastingNode(vault: Located): string {
  const link = LASTING_NODES.find((path) => existsSync(path) && realpathSync(path) === process.execPath);
  return link ?? (versionFolder(process.execPath) ? launcherPath(vault) : process.execPath);
}

export function programFor(vault: Located): Program {
  const folder = TEMPORARY_FOLDER.test(packageFolder()) ? keptCopyFolder(vault) : packageFolder();
  return { node: lastingNode(vault), folder, vault: vault.dir };
}

/** Under nvm and the like, a global package lies in Node's own folder. The launcher runs this copy once that is gone. */
export function spareFolder({ node, folder, vault }: Program): string | undefined {
  return node === launcherPath({ dir: vault }) && owningNode(folder) ? keptCopyFolder({ dir: vault }) : undefined;
}

/** The package has been upgraded in place. */
export function isSpareOutdated(program: Program): boolean {
  const spare = spareFolder(program);
  const hook = spare && readText(program.folder, "dist", HOOK_SCRIPT);
  return spare !== undefined && hook !== undefined && hook !== readText(spare, "dist", HOOK_SCRIPT);
}

/** The package is bundled, so it needs nothing beside it. */
function copyPackage(from: string, to: string): void {
  for (const part of PACKAGE_PARTS.filter((name) => existsSync(join(from, name)))) {
    rmSync(join(to, part), { recursive: true, force: true });
    cpSync(join(from, part), join(to, part), { recursive: true });
  }
}

/** Writes what the program needs outside the package: the launcher, and a copy if the package's folder will not last. */
export function keepProgram(record: MachineRecord, program: Program): void {
  const vault = { dir: program.vault };
  const copy = keptCopyFolder(vault);
  const hasLauncher = program.node === launcherPath(vault);
  const isTemporary = program.folder === copy && TEMPORARY_FOLDER.test(packageFolder());
  if (hasLauncher || isTemporary) createFolder(record, copy);
  if (isTemporary) copyPackage(packageFolder(), copy);
  if (spareFolder(program)) copyPackage(program.folder, copy);
  if (hasLauncher) writeAtomic(program.node, launcherScript(process.execPath, join(copy, "dist")), { mode: 0o755 });
}

export function hookWords({ node, folder, vault }: Program, host: HostName): string[] {
  return [node, join(folder, "dist", HOOK_SCRIPT), "--host", host, "--vault", vault];
}

export function serverWords({ node, folder, vault }: Program): string[] {
  return [node, join(folder, "dist", "wellworn.js"), "mcp", "--vault", vault];
}
