// The original of an adopted skill is moved aside whole, to where it outlives the vault and no host looks, and moved
// back as it was.

import { lstatSync, mkdirSync, rmSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { nameForHosts } from "../../../vault-schema/names.ts";
import { shortHash } from "../../../vault-schema/short-hash.ts";
import { namesAt } from "../../hosts/disk.ts";
import { ifPresent, movePath } from "../../vault/files.ts";
import { type Located, readJson, writeJson } from "../../vault/machine-state.ts";
import { type Adoption, type MachineRecord, readRecord } from "../connections.ts";
import { dataHome } from "../wiring/program.ts";
import { linkFolder, liveFolders } from "./link-folder.ts";

/** Lies beside each original, and tells where it belongs when the vault's own record is lost. */
interface Label {
  vault: string;
  adoption: Adoption;
}

function store(): string {
  return resolve(dataHome(), "wellworn-adopted");
}

function labelPath({ kept }: Adoption): string {
  return `${kept}.json`;
}

export function placeToKeep(name: string, path: string): string {
  return join(store(), `${name}-${shortHash(`${path} ${Date.now()}`, 6)}`);
}

/** Those on record, and those of a vault that lay in the same place and was deleted or cloned anew. */
export function readAdoptions(vault: Located): Adoption[] {
  const recorded = readRecord(vault).adopted ?? [];
  const labelled = namesAt(store()).flatMap((name) => {
    const label = readJson<Label>(join(store(), name));
    return label?.vault === vault.dir ? label.adoption : [];
  });
  return [...recorded, ...labelled.filter(({ kept }) => !recorded.some((one) => one.kept === kept))];
}

function isThere(path: string): boolean {
  return ifPresent(() => lstatSync(path)) !== undefined;
}

export function setAside(vault: Located, adoption: Adoption): void {
  mkdirSync(store(), { recursive: true, mode: 0o700 });
  writeJson(labelPath(adoption), { vault: vault.dir, adoption } satisfies Label);
  movePath(adoption.path, adoption.kept);
}

/** Takes the link away, and tells whether the original is back. It stays kept if something else has taken its place. */
export function putBack(vault: Located, record: MachineRecord, adoption: Adoption): boolean {
  const [folder, kept] = [dirname(adoption.path), adoption.kept];
  if (isThere(kept)) {
    const linked = record.linked[folder];
    const others =
      linked?.names.filter((name) => name !== nameForHosts(adoption.name) && name !== basename(adoption.path)) ?? [];
    Object.assign(linked ?? {}, linkFolder(folder, others, liveFolders(vault, record)));
    if (isThere(adoption.path)) return false;
    movePath(kept, adoption.path);
  }
  if (isThere(labelPath(adoption))) rmSync(labelPath(adoption));
  record.adopted = record.adopted?.filter((other) => other.kept !== adoption.kept);
  return true;
}
