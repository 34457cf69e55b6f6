// An imported skill's original gives way to a link into the vault, until it is given back.

import { lstatSync, realpathSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { nameForHosts } from "../../../vault-schema/names.ts";
import { UserError } from "../../../vault-schema/user-error.ts";
import { type Adoption, workplaceAt } from "../../agents/connections.ts";
import { placeToKeep, putBack, readAdoptions, setAside } from "../../agents/links/originals.ts";
import { relink } from "../../agents/links/relink.ts";
import { isTracked } from "../../agents/links/tracked.ts";
import { projectAround } from "../../lookup/skills-at.ts";
import { unknownName } from "../../lookup/unknown-name.ts";
import { readContents } from "../../vault/contents.ts";
import { errorCode, ifPresent } from "../../vault/files.ts";
import { isWithin } from "../../vault/is-within.ts";
import { readLive } from "../../vault/live.ts";
import { expandHome, type Vault } from "../../vault/vault.ts";
import type { Imported } from "./import.ts";

/** The folder's own place, which is not where it leads if it is a link. */
function placeOf(folder: string): string {
  return join(realpathSync(dirname(folder)), basename(folder));
}

/** Why the original cannot give way to a link, or nothing if it can. */
export function adoptionObstacle(vault: Vault, { folder, lesson, ownName, leftOut }: Imported): string | undefined {
  if (!folder) return "it has no folder of its own to swap";
  if (lesson.archived) return "it is in the archive";
  if (leftOut[0]) return `it may need ${leftOut[0]}, which was left out`;
  if (lesson.name !== ownName) return `it would go by another name, since ${ownName} is taken`;
  if (nameForHosts(ownName) !== ownName) return `hosts would know it as ${nameForHosts(ownName)}`;
  const place = placeOf(folder);
  if (isWithin(realpathSync(vault.dir), place)) return "the vault lies inside it";
  if (basename(place) !== lesson.name && lstatSync(join(dirname(place), lesson.name), { throwIfNoEntry: false }))
    return `something else is called ${lesson.name} beside it`;
  const { root, repository } = workplaceAt(dirname(place));
  const tracked = repository && isTracked(root, place);
  return tracked ? "git tracks it, and others would get a link that leads nowhere" : undefined;
}

/** Swaps the originals of skills that are live. Returns, for each, why it was left in place, or nothing. */
export async function adopt(
  vault: Vault,
  originals: { folder: string; name: string }[],
): Promise<(string | undefined)[]> {
  const [{ skills }, live] = [await readContents(vault), readLive(vault)];
  const adoptions = originals.map(({ folder, name }): Adoption | undefined => {
    const [skill, path] = [skills.find((one) => one.name === name), placeOf(folder)];
    if (!skill || !live.some((one) => one.name === name)) return undefined;
    const root = projectAround(path);
    return {
      id: skill.id,
      name,
      path,
      kept: placeToKeep(name, path),
      ...(root && workplaceAt(root)),
    };
  });
  // On record before anything moves, so that a run that is killed loses track of no original.
  await relink(vault, (record) => {
    record.adopted = [...(record.adopted ?? []), ...adoptions.filter((adoption) => adoption !== undefined)];
  });
  const failures: (string | undefined)[] = [];
  await relink(vault, (record) => {
    for (const adoption of adoptions) {
      try {
        if (adoption) setAside(vault, adoption);
        failures.push(adoption ? undefined : "the skill is cold, or not for this system");
      } catch (error) {
        if (!errorCode(error) || !adoption) throw error;
        putBack(vault, record, adoption);
        failures.push((error as Error).message);
      }
    }
  });
  return failures;
}

/** Puts originals back in place of their links. Returns those whose place something else has taken. */
export async function giveBack(vault: Vault, adoptions: Adoption[]): Promise<Adoption[]> {
  const blocked: Adoption[] = [];
  if (adoptions.length > 0)
    await relink(vault, (record) => blocked.push(...adoptions.filter((one) => !putBack(vault, record, one))));
  return blocked;
}

/** Gives back the originals of these skills, or those in these folders, or with none named, all. */
export async function release(vault: Vault, named: string[]): Promise<Adoption[]> {
  const all = readAdoptions(vault);
  const chosen = named.flatMap((given) => {
    const place = ifPresent(() => placeOf(resolve(expandHome(given))));
    const places = [place, ifPresent(() => realpathSync(expandHome(given)))];
    const found = all.filter(
      ({ name, path }) => name === given || places.some((one) => one !== undefined && isWithin(path, one)),
    );
    if (found.length === 0) throw unknownName("adopted skill", given, all);
    return found;
  });
  const adoptions = named.length > 0 ? [...new Set(chosen)] : all;
  const [blocked] = await giveBack(vault, adoptions);
  if (!blocked) return adoptions;
  throw new UserError(`something else lies at ${blocked.path}, so its original stays in ${blocked.kept}`);
}
