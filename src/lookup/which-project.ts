import { realpathSync } from "node:fs";
import { homedir } from "node:os";
import { dirname } from "node:path";
import type { Contents } from "../../vault-schema/contents.ts";
import { earlierProjectName, isAscii, slugify } from "../../vault-schema/names.ts";
import { findCheckout } from "../capture/projects/checkout.ts";
import { folderName } from "../capture/projects/layout.ts";
import { ifPresent } from "../vault/files.ts";
import { isWithin } from "../vault/is-within.ts";
import { type ProjectSummary, readProjects } from "../vault/projects.ts";
import { expandHome, type Vault } from "../vault/vault.ts";
import { unknownName } from "./unknown-name.ts";

/** The project that a person means: as they say it, in either normal form, or as release 0.1 called it. */
export async function projectNamed(vault: Vault, typed: string): Promise<string> {
  const projects = await readProjects(vault);
  const found = projects.find(({ name }) => name === typed) ?? projects.find(({ name }) => name === slugify(typed));
  const wasCalledSo = ({ folders, remotes }: ProjectSummary): boolean =>
    [...folders, ...remotes]
      .map((folder) => folderName({ folder }))
      .some((name) => !isAscii(name) && earlierProjectName(name) === typed);
  const earlier = found ? [] : projects.filter(wasCalledSo);
  return (found ?? (earlier.length === 1 ? earlier[0] : undefined))?.name ?? typed.normalize();
}

/** Throws for a project that neither the ledger nor any note names. */
export async function checkProjects(
  vault: Vault,
  names: string[],
  { drafts, skills, archive }: Contents,
): Promise<void> {
  const known = [
    ...(await readProjects(vault)).map(({ name }) => name),
    ...[...drafts, ...skills, ...archive].flatMap(({ projects }) => projects),
  ];
  const unknown = names.find((name) => !known.includes(name));
  if (unknown !== undefined) throw unknownName("project", unknown, known);
}

/** The project whose folder lies closest above this one. A session held in `~` or `/` claims no other folder. */
export async function currentProject(vault: Vault, folder = process.cwd()): Promise<string | undefined> {
  const projects = await readProjects(vault);
  const around = projects.flatMap(({ name, folders }) =>
    folders
      .filter((one) => one !== "~")
      .flatMap((one) => ifPresent(() => realpathSync(expandHome(one))) ?? [])
      .filter((root) => root !== dirname(root) && isWithin(folder, root))
      .map((root) => ({ name, root })),
  );
  const [closest] = around.sort((a, b) => b.root.length - a.root.length);
  if (!closest && folder === homedir()) return undefined;
  // Which repository lies there now is for git to say, also in a new worktree or clone.
  if (closest && !findCheckout(closest.root) && around[1]?.root !== closest.root) return closest.name;
  const [joined] = await (await import("./project-at.ts")).projectsAt(vault, [closest?.root ?? folder]);
  return joined === undefined ? closest?.name : projects.find(({ name }) => name === joined)?.name;
}
