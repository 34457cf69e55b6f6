// `.kept/` holds what a person saved and git must not have, while it has no place in a skill's folder.

import { lstatSync, readdirSync, rmdirSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { SKILL_FILE } from "../../vault-schema/layout.ts";
import { freeName } from "../../vault-schema/names.ts";
import { ifPresent, movePath, writeAtomic } from "./files.ts";
import { type Located, readJson, writeJson } from "./machine-state.ts";
import { DEBRIS, entriesOf } from "./skill-files.ts";

export const KEPT = ".kept";
const EDITS = "edits";
const WHY_FILE = "why.json";

/** A folder in `.kept/`: the local files of one skill, from one of its folders. `owner` outlasts a rename. */
export interface Shelf {
  name: string;
  owner: string;
  /** `vault`, `link`, or the key of a copy in a host's folder. */
  place: string;
}

/** A `SKILL.md` that was saved through a link, and could not become a draft as it was. */
export interface KeptEdit {
  name: string;
  reason: string;
  /** Whether the person must act, since no draft holds what it says. */
  needsMending: boolean;
}

function namesIn(...path: string[]): string[] {
  return ifPresent(() => readdirSync(join(...path))) ?? [];
}

/** The folder ignores itself, so the vault's own `.gitignore` need not know of it. */
function openStore({ dir }: Located): string {
  writeAtomic(join(dir, KEPT, ".gitignore"), "*\n");
  return join(dir, KEPT);
}

/** Overwrites nothing, and tells whether all was moved. */
function moveInto(from: string, to: string): boolean {
  const target = ifPresent(() => lstatSync(to));
  if (!target) {
    movePath(from, to);
    return true;
  }
  if (!target.isDirectory() || !lstatSync(from).isDirectory()) return false;
  const left = namesIn(from).filter((name) => !moveInto(join(from, name), join(to, name)));
  if (left.length === 0) rmdirSync(from);
  return left.length === 0;
}

/** Takes a folder away, and keeps all that is still in it. */
export function shelve(vault: Located, folder: string, { name, owner, place }: Shelf): void {
  if (entriesOf(folder).every((path) => DEBRIS.test(path))) {
    rmSync(folder, { recursive: true, force: true });
    return;
  }
  const shelf = join(openStore(vault), `${name}-${owner}`, place);
  if (!moveInto(folder, shelf)) movePath(folder, `${shelf}-${Date.now()}`);
}

/** Puts back what was kept for a skill, under any name that it had. Tells whether there was anything. */
export function unshelve({ dir }: Located, folder: string, { owner, place }: Omit<Shelf, "name">): boolean {
  const shelves = namesIn(dir, KEPT)
    .filter((name) => name.endsWith(`-${owner}`) && namesIn(dir, KEPT, name).includes(place))
    .map((name) => join(dir, KEPT, name, place));
  for (const shelf of shelves) {
    moveInto(shelf, folder);
    if (namesIn(dirname(shelf)).length === 0) rmdirSync(dirname(shelf));
  }
  return shelves.length > 0;
}

export function listShelves({ dir }: Located): { name: string; place: string; folder: string }[] {
  return namesIn(dir, KEPT)
    .filter((entry) => entry !== EDITS)
    .flatMap((entry) =>
      namesIn(dir, KEPT, entry).map((place) => ({
        name: entry.slice(0, entry.lastIndexOf("-")),
        place,
        folder: join(dir, KEPT, entry, place),
      })),
    );
}

/** The file is moved, so an editor that is still writing to it loses nothing. */
export function keepEdit(vault: Located, copy: string, edit: KeptEdit): void {
  const edits = join(openStore(vault), EDITS);
  const folder = join(
    edits,
    freeName(edit.name, (name) => namesIn(edits).includes(name)),
  );
  writeJson(join(folder, WHY_FILE), { ...edit, at: Date.now() });
  movePath(join(copy, SKILL_FILE), join(folder, SKILL_FILE));
}

/** Those that the person has not yet taken away. */
export function listKeptEdits({ dir }: Located): (KeptEdit & { file: string; at: number })[] {
  return namesIn(dir, KEPT, EDITS).flatMap((name) => {
    const folder = join(dir, KEPT, EDITS, name);
    const edit = namesIn(folder).includes(SKILL_FILE) && readJson<KeptEdit & { at: number }>(join(folder, WHY_FILE));
    return edit ? { ...edit, file: join(folder, SKILL_FILE) } : [];
  });
}
