import { sumBy } from "../../vault-schema/tally.ts";
import { type Fault, toFault } from "../../vault-schema/user-error.ts";
import { type Plan, previewCuration } from "../curating/curate.ts";
import { outOfUse } from "../handbook/read.ts";
import { catchUp } from "../scanning/catch-up.ts";
import { readProjects } from "../vault/projects.ts";
import type { Vault } from "../vault/vault.ts";

export interface Status {
  vault: string;
  paused: boolean;
  projects: { name: string; sessions: number; episodes: number; lastActive: string }[];
  sessions: number;
  episodes: number;
  drafts: number;
  /** Drafts that the curator holds for a person. */
  waiting: number;
  skills: number;
  archived: number;
  unreadable: Fault[];
}

export async function readStatus(vault: Vault): Promise<Plan & { status: Status }> {
  await catchUp(vault);
  const projects = await readProjects(vault);
  const plan = await previewCuration(vault);
  const { situation, verdicts } = plan;
  const { drafts, skills, unreadable } = situation.contents;
  const status: Status = {
    vault: vault.dir,
    paused: vault.settings.curator.paused,
    projects: projects.map(({ name, sessions, episodes, lastActive }) => ({
      name,
      sessions: sessions.length,
      episodes,
      lastActive,
    })),
    sessions: new Set(projects.flatMap(({ sessions }) => sessions)).size,
    episodes: sumBy(projects, ({ episodes }) => episodes),
    drafts: drafts.length,
    waiting: verdicts.filter(({ action }) => action === "hold").length,
    skills: skills.length,
    archived: outOfUse(situation.contents).length,
    unreadable: unreadable.map(toFault),
  };
  return { ...plan, status };
}
