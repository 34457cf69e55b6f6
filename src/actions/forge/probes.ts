// The routing probes alone. They change nothing but the record.
import { existsSync } from "node:fs";
import { dirname, join, resolve, sep } from "node:path";
import type { Contents, Guide } from "../../../vault-schema/contents.ts";
import type { ForgeRecord } from "../../../vault-schema/forge-record.ts";
import { attachmentsFolder, SKILL_FILE } from "../../../vault-schema/layout.ts";
import { slugify } from "../../../vault-schema/names.ts";
import { parseSkill } from "../../../vault-schema/skill.ts";
import { bundledSkills, starterSkills } from "../../agents/bundled-skills.ts";
import type { Agent } from "../../agents/runner/choose.ts";
import { decisionCommit } from "../../curator/changes/decision.ts";
import { runProbes } from "../../forge/bench.ts";
import { probeCalls, writeProbes } from "../../forge/protocol.ts";
import type { Probe } from "../../forge/routing.ts";
import { bodyOf, type Specimen, specimenOf } from "../../forge/specimen.ts";
import { outcomeText, tally } from "../../forge/summary.ts";
import { readContents } from "../../vault/contents.ts";
import { readText } from "../../vault/files.ts";
import type { Vault } from "../../vault/vault.ts";
import { findLive } from "../find/find-guide.ts";
import { type Ending, newRecord, refuseRunning } from "./journal.ts";
import { knownProbes } from "./known-probes.ts";
import { inSession, type OnStage, rivalsOf, type Session } from "./session.ts";

export interface ProbePlan extends Session {
  specimen: Omit<Specimen, "files">;
  /** Without them, a role writes some. */
  probes: Probe[] | undefined;
}

interface Subject {
  guide: Guide;
  specimen: ProbePlan["specimen"];
  /** Where its routing prompts may lie. */
  folders: string[];
}

/** A draft or skill of the vault, a skill that comes with the package, or the path of any skill. */
function findSubject(vault: Vault, name: string, contents: Contents): Subject {
  const isInVault = [...contents.drafts, ...contents.skills].some((guide) => guide.name === name);
  const path = resolve(name.endsWith(SKILL_FILE) ? dirname(name) : name);
  const given = /[\\/]|^\.$|\.md$/.test(name) && existsSync(join(path, SKILL_FILE)) ? path : undefined;
  const outside = isInVault
    ? undefined
    : (given ?? [...starterSkills(), ...bundledSkills()].find((skill) => skill.name === name)?.folder);
  const guide = outside
    ? parseSkill(outside.replaceAll(sep, "/"), { skill: readText(outside, SKILL_FILE) ?? "" })
    : findLive(name, contents);
  if (guide.kind === "skill") {
    const specimen = { name: slugify(guide.name) || "skill", description: guide.description, body: bodyOf(guide.text) };
    return { guide, specimen, folders: [resolve(vault.dir, guide.folder)] };
  }
  const revised = contents.skills.find((skill) => skill.name === guide.revises);
  const folders = [...(revised ? [revised.folder] : []), attachmentsFolder(guide.path)];
  return {
    guide: revised ?? guide,
    specimen: specimenOf(guide, (revised ?? guide).name),
    folders: folders.map((folder) => join(vault.dir, folder)),
  };
}

export async function planProbes(vault: Vault, name: string): Promise<ProbePlan> {
  const contents = await readContents(vault);
  const { guide, specimen, folders } = findSubject(vault, name, contents);
  const record = newRecord({ name: specimen.name, id: guide.id, project: guide.projects, scope: "probes" });
  refuseRunning(vault, record);
  const probes = await knownProbes(vault, guide.id, folders);
  const rivals = await rivalsOf(vault, { name: specimen.name, projects: guide.projects }, contents);
  return { record, specimen, probes, rivals, calls: probeCalls(probes), hidden: [] };
}

function endingOf({ failed, unmeasured }: ReturnType<typeof tally>): Ending {
  if (failed > 0) return { status: "missed", reason: "a prompt was routed wrongly" };
  return unmeasured > 0
    ? { status: "unproven", reason: "not every probe could be run" }
    : { status: "passed", reason: "every prompt was routed rightly" };
}

export function probe(vault: Vault, plan: ProbePlan, agent: Agent, onStage: OnStage): Promise<ForgeRecord> {
  return inSession(vault, plan, { agent, onStage }, async (bench, journal) => {
    const probes = plan.probes ?? (await writeProbes(bench, plan.specimen, ""));
    const checks = await runProbes(bench, "Routing", plan.specimen, probes);
    const ending = endingOf(tally(checks));
    const { name, id, project, path } = plan.record;
    const reason = `${outcomeText({ ...ending, checks: tally(checks) })}; see ${path}`;
    const decision = decisionCommit(
      "probe",
      { name, id, projects: project },
      { by: "agent", reason, now: Date.now() },
      [],
    );
    return journal.end({ ...ending, checks }, async () => [decision]);
  });
}
