// Files such as AGENTS.md, checked against their project's latest history.
import { realpathSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { UserError } from "../../../vault-schema/user-error.ts";
import { PROJECT_FILES } from "../../agents/instruction-files.ts";
import { textAt } from "../../hosts/disk.ts";
import { currentProject } from "../../lookup/which-project.ts";
import { listShards, readLedger } from "../../vault/ledger.ts";
import { checkoutOf, readProjects } from "../../vault/projects.ts";
import type { Vault } from "../../vault/vault.ts";
import type { Contradiction } from "./contradictions.ts";

/** Of the months in which the project was worked on. */
const LATEST_MONTHS = 3;

export interface ContradictedLine extends Contradiction {
  path: string;
}

export async function contradictionsIn(vault: Vault, project: string, text: string): Promise<Contradiction[]> {
  const shards = listShards(vault).filter((shard) => shard.project === project);
  const { readProject } = await import("../../mining/project.ts");
  const { findContradictions } = await import("./contradictions.ts");
  return findContradictions(text, readProject(await readLedger(vault, shards.slice(-LATEST_MONTHS))).lines.flat());
}

async function checkFiles(vault: Vault, project: string, paths: string[]): Promise<ContradictedLine[]> {
  const found: ContradictedLine[] = [];
  const seen = new Set<string>();
  for (const path of paths) {
    const text = textAt(path);
    // CLAUDE.md is often a link to AGENTS.md.
    if (text === undefined || seen.has(realpathSync(path))) continue;
    seen.add(realpathSync(path));
    found.push(...(await contradictionsIn(vault, project, text)).map((one) => ({ path, ...one })));
  }
  return found;
}

export async function checkInstructionFile(vault: Vault, named: string): Promise<ContradictedLine[]> {
  const path = resolve(named);
  if (textAt(path) === undefined) throw new UserError(`${path} cannot be opened`);
  const project = await currentProject(vault, dirname(path));
  if (project === undefined) throw new UserError(`${path} is in no project that the ledger knows; run a scan first`);
  return checkFiles(vault, project, [path]);
}

/** In the latest checkout of each project. */
export async function checkInstructionFiles(vault: Vault): Promise<ContradictedLine[]> {
  const found: ContradictedLine[] = [];
  for (const project of await readProjects(vault)) {
    const root = checkoutOf(project);
    if (root)
      found.push(
        ...(await checkFiles(
          vault,
          project.name,
          PROJECT_FILES.map((name) => join(root, name)),
        )),
      );
  }
  return found;
}
