import { realpathSync } from "node:fs";
import { homedir } from "node:os";
import { dirname } from "node:path";
import type { Contents } from "../../vault-schema/contents.ts";
import { ifPresent } from "../vault/files.ts";
import { isWithin } from "../vault/is-within.ts";
import { readProjects } from "../vault/projects.ts";
import { expandHome, type Vault } from "../vault/vault.ts";
import { unknownName } from "./unknown-name.ts";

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
  if (closest || folder === homedir()) return closest?.name;
  // A new worktree or clone, in which no session has been held yet.
  const [joined] = await (await import("./project-at.ts")).projectsAt(vault, [folder]);
  return projects.find(({ name }) => name === joined)?.name;
}
