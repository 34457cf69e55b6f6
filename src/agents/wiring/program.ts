// The commands that hosts are given. They name Node and our files in full, so a project's own Node or PATH cannot matter.
import { cpSync, existsSync, realpathSync, rmSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import type { Located } from "../../vault/machine-state.ts";
import { fileKey } from "../../vault/stamp.ts";
import type { HostName } from "../hosts.ts";
import { HOOK_SCRIPT, packageFolder, shellQuote } from "../own-command.ts";

/** Where npx, `pnpm dlx`, `yarn dlx` and bunx unpack a package for one run. */
const PASSING = /[\\/](?:_npx|dlx|dlx-\d+|bunx-[^\\/]+)[\\/]/;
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

export function programFor(vault: Located): Program {
  const node = LASTING_NODES.find((path) => existsSync(path) && realpathSync(path) === process.execPath);
  const folder = PASSING.test(packageFolder()) ? keptCopyFolder(vault) : packageFolder();
  return { node: node ?? process.execPath, folder, vault: vault.dir };
}

/** Copies the package out of a cache that will be cleared. It is bundled, so it needs nothing beside it. */
export function keepCopy({ folder }: Program): void {
  for (const part of PACKAGE_PARTS.filter((name) => existsSync(join(packageFolder(), name)))) {
    rmSync(join(folder, part), { recursive: true, force: true });
    cpSync(join(packageFolder(), part), join(folder, part), { recursive: true });
  }
}

export function hookWords({ node, folder, vault }: Program, host: HostName): string[] {
  return [node, join(folder, "dist", HOOK_SCRIPT), "--host", host, "--vault", vault];
}

export function serverWords({ node, folder, vault }: Program): string[] {
  return [node, join(folder, "dist", "wellworn.js"), "mcp", "--vault", vault];
}

/** For the shell in which this host runs hooks. */
export function hookCommand(program: Program, host: HostName): string {
  const words = hookWords(program, host);
  // Hosts replace `$NAME` in a setting before any shell sees the quotes around it.
  if (process.platform !== "win32") return words.map((word) => shellQuote(word).replaceAll("$", "$$''")).join(" ");
  if (host === "claude-code") return words.map((word) => shellQuote(word.replaceAll("\\", "/"))).join(" ");
  return `& ${words.map((word) => `'${word.replaceAll("'", "''")}'`).join(" ")}`;
}
