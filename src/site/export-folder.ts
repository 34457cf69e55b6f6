// The folder of an export. Its manifest names the files that are Wellworn's, and no other file is ever removed.

import { chmodSync, existsSync, mkdirSync, readdirSync, realpathSync, rmdirSync, rmSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { UserError } from "../../vault-schema/user-error.ts";
import { errorCode, ifPresent, readText, writeAtomic } from "../vault/files.ts";
import { isWithin } from "../vault/is-within.ts";
import { realPath } from "../vault/real-path.ts";
import { LITTER } from "../vault/vault.ts";

const MANIFEST = ".wellworn-site.json";

const IGNORE_ALL = "# This export holds prompts and commands. To publish a site, export it with --public.\n*\n";

export interface Manifest {
  /** What every file depends on, beside its own version. */
  build: string;
  /** Addresses with their versions. An empty version marks a file that is being written or removed. */
  files: [string, string][];
}

/** Refuses a folder that is not empty and not an earlier export. */
export function readManifest(dir: string, vaultDir: string): Manifest {
  if (isWithin(realPath(dir), realPath(vaultDir)))
    throw new UserError(`${dir} is in the vault; name a folder outside it`);
  if (statSync(dir, { throwIfNoEntry: false })?.isFile())
    throw new UserError(`${dir} is a file; the site needs a folder`);
  const text = readText(dir, MANIFEST);
  if (text === undefined) {
    if ((ifPresent(() => readdirSync(dir)) ?? []).every((name) => LITTER.has(name))) return { build: "", files: [] };
    throw new UserError(`${dir} holds other things and is not an exported site; name a new or empty folder`);
  }
  try {
    const { build, files }: Manifest = JSON.parse(text);
    return { build, files: files.filter(([address]) => typeof address === "string") };
  } catch {
    throw new UserError(`${join(dir, MANIFEST)} is damaged; delete the folder and export again`);
  }
}

/** One level at a time: Node's recursive `mkdir` never returns where a folder exists and can hold no new one. */
export function makeFolder(dir: string): void {
  if (existsSync(dir)) return;
  if (dirname(dir) !== dir) makeFolder(dirname(dir));
  try {
    mkdirSync(dir);
  } catch (error) {
    throw new UserError(`${dir} cannot be made (${errorCode(error)}); name another folder`);
  }
}

export function writeManifest(dir: string, manifest: Manifest): void {
  writeAtomic(join(dir, MANIFEST), JSON.stringify(manifest));
}

/** A private export is as closed as the vault, and git does not see it. An ignore file of the person's own stays. */
export function setPrivacy(dir: string, isPrivate: boolean): void {
  const ignore = join(dir, ".gitignore");
  const present = readText(ignore);
  if (isPrivate) {
    chmodSync(dir, 0o700);
    if (present === undefined) writeAtomic(ignore, IGNORE_ALL);
  } else if (present === IGNORE_ALL) {
    chmodSync(dir, 0o755);
    rmSync(ignore);
  }
}

/** Folders that it leaves empty go too, since their names tell of projects. */
export function removeExported(dir: string, address: string): void {
  const root = realpathSync(dir);
  let folder = realPath(dirname(join(root, address)));
  if (!isWithin(folder, root)) return;
  rmSync(join(folder, basename(address)), { force: true });
  for (; folder !== root && ifPresent(() => readdirSync(folder))?.length === 0; folder = dirname(folder))
    rmdirSync(folder);
}
