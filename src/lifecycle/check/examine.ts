import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { resolve } from "node:path";
import type { Skill } from "../../../vault-schema/contents.ts";
import { inspectCheckout, isCheckout } from "../../agents/surroundings/checkout.ts";
import { hasServer } from "../../agents/surroundings/mcp-servers.ts";
import { runsOnThisPlatform } from "../../agents/surroundings/platform.ts";
import { hasProgram } from "../../agents/surroundings/programs.ts";
import { isHandbook } from "../../handbook/read.ts";
import { readContents } from "../../vault/contents.ts";
import { readProjects } from "../../vault/projects.ts";
import { expandHome, type Vault } from "../../vault/vault.ts";
import { readMonths } from "../usage.ts";
import { recordStale, type StaleSkill } from "./stale-notices.ts";
import { type Freshness, freshnessOf } from "./staleness.ts";

/** The latest may be a worktree on an old branch. Older ones would hide what is really gone. */
const CHECKOUTS_PER_PROJECT = 2;

/** `root` is the project that a skill outside the vault lies in. */
export type Examine = (
  skill: Pick<Skill, "folder" | "passages" | "requires" | "platforms" | "projects">,
  root?: string,
) => Freshness;

/** Reads files, and runs nothing. */
export async function examiner(vault: Vault, { checkoutsOnly = false } = {}): Promise<Examine> {
  const projects = await readProjects(vault);
  const lent = new Set((checkoutsOnly ? [] : await readMonths(vault)).flatMap(({ lentServers }) => lentServers));
  const inspectors = new Map<string, ReturnType<typeof inspectCheckout>>();
  function checkoutsOf(name: string): string[] {
    const folders = projects.find((project) => project.name === name)?.folders.map(expandHome) ?? [];
    return folders.filter((folder) => folder !== homedir() && isCheckout(folder)).slice(0, CHECKOUTS_PER_PROJECT);
  }
  return (skill, root) => {
    if (!runsOnThisPlatform(skill)) return { state: "unknown", reasons: [`it is for ${skill.platforms.join(", ")}`] };
    const roots = root === undefined ? skill.projects.flatMap(checkoutsOf) : [root];
    for (const folder of roots) if (!inspectors.has(folder)) inspectors.set(folder, inspectCheckout(folder));
    // What a skill for every project needs may come with any one of them.
    const providers =
      roots.length > 0 ? (): string[] => roots : (): string[] => projects.flatMap(({ name }) => checkoutsOf(name));
    return freshnessOf(skill, {
      checkouts: roots.flatMap((folder) => inspectors.get(folder) ?? []),
      hasProgram: (name) => checkoutsOnly || hasProgram(name, []) || hasProgram(name, providers()),
      hasServer: (name) => (checkoutsOnly || lent.has(name) ? undefined : hasServer(name, providers())),
      hasFile: (path) => !checkoutsOnly && existsSync(resolve(vault.dir, skill.folder, path)),
    });
  };
}

/** Checks the hot skills, and keeps the result for the start of the next session. Takes no lock and makes no commit. */
export async function refreshStaleness(vault: Vault): Promise<StaleSkill[]> {
  const hot = (await readContents(vault)).skills.filter((skill) => skill.tier === "hot" && !isHandbook(skill));
  const examine = hot.length > 0 ? await examiner(vault) : undefined;
  const stale = hot.flatMap((skill) => {
    const freshness = examine?.(skill);
    return freshness?.state === "stale"
      ? [{ name: skill.name, projects: skill.projects, reasons: freshness.reasons }]
      : [];
  });
  recordStale(vault, stale);
  return stale;
}
