import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { UserError } from "../../vault-schema/user-error.ts";
import type { Published } from "../sharing/publish/publish.ts";
import type { Vault } from "../vault/vault.ts";
import { type Manifest, makeFolder, readManifest, removeExported, setPrivacy, writeManifest } from "./export-folder.ts";
import { buildId, contentOf } from "./render.ts";
import { readSite } from "./site.ts";
import { timeZone } from "./wall-clock.ts";

export interface Exported {
  files: number;
  written: number;
  removed: number;
}

/** Writes the files that have changed since the last export to this folder, and removes those that are gone. */
export async function exportSite(vault: Vault, dir: string, published?: Published[]): Promise<Exported> {
  const mode = published ? "public" : "exported";
  const before = readManifest(dir, vault.dir);
  if (mode !== "public" && before.build.endsWith(" public 0")) {
    throw new UserError(
      `${dir} holds a public export, and this one would show your prompts; add --public, or name another folder`,
    );
  }
  // Pages show local times.
  const build = `${buildId()} ${mode} ${mode === "public" ? 0 : timeZone()}`;
  const site = (await readSite(vault, mode, published)).all();
  const known = new Map(before.build === build ? before.files : []);
  const all = [...site].map(([address, route]) => {
    const version = route.version();
    return { address, route, version, isCurrent: known.get(address) === version && existsSync(`${dir}/${address}`) };
  });
  const changed = all.filter(({ isCurrent }) => !isCurrent);
  const gone = before.files.flatMap(([address]) => (site.has(address) ? [] : address));
  const result = { files: all.length, written: changed.length, removed: gone.length };
  if (changed.length + gone.length === 0) return result;

  makeFolder(dir);
  // An export that is cut short must leave a record from which the next one can finish.
  const pending: Manifest["files"] = all.map(({ address, version, isCurrent }) => [address, isCurrent ? version : ""]);
  writeManifest(dir, { build, files: pending.concat(gone.map((address) => [address, ""])) });
  if (mode !== "public") setPrivacy(dir, true);
  for (const address of gone) removeExported(dir, address);
  for (const folder of new Set(changed.map(({ address }) => dirname(address)))) {
    mkdirSync(join(dir, folder), { recursive: true });
  }
  for (const { address, route } of changed) {
    writeFileSync(join(dir, address), await contentOf(await route.load(), { address, mode }));
  }
  writeManifest(dir, { build, files: all.map(({ address, version }) => [address, version]) });
  if (mode === "public") setPrivacy(dir, false);
  return result;
}
