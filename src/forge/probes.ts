// The routing probes alone. They change nothing but the record.
import { existsSync } from "node:fs";
import { dirname, join, resolve, sep } from "node:path";
import type { Contents, Lesson } from "../../vault-schema/contents.ts";
import type { ForgeRecord } from "../../vault-schema/forge-record.ts";
import { attachmentsFolder, SKILL_FILE } from "../../vault-schema/layout.ts";
import { slugify } from "../../vault-schema/names.ts";
import { parseSkill } from "../../vault-schema/skill.ts";
import { bundledSkills, starterSkills } from "../agents/bundled-skills.ts";
import type { Agent } from "../agents/runner/choose.ts";
import { decisionCommit } from "../curator/changes/decision.ts";
import { outcomeText, tally } from "../lifecycle/forge-summary.ts";
import { findLive } from "../lookup/find-lesson.ts";
import { readContents } from "../vault/contents.ts";
import { readText } from "../vault/files.ts";
import type { Vault } from "../vault/vault.ts";
import { runProbes } from "./call-agent.ts";
import { type Ending, newRecord, refuseRunning } from "./journal.ts";
import { knownProbes } from "./known-probes.ts";
import { probeCalls, writeProbes } from "./protocol.ts";
import type { Probe } from "./routing.ts";
import { inSession, type OnStage, rivalsOf, type Session } from "./session.ts";
import { bodyOf, type TestedSkill, testedSkillOf } from "./tested-skill.ts";

export interface ProbePlan extends Session {
  tested: Omit<TestedSkill, "files">;
  /** Without them, a role writes some. */
  probes: Probe[] | undefined;
}

interface Subject {
  lesson: Lesson;
  tested: ProbePlan["tested"];
  /** Where its routing prompts may lie. */
  folders: string[];
}

/** A draft or skill of the vault, a skill that comes with the package, or the path of any skill. */
function findSubject(vault: Vault, name: string, contents: Contents): Subject {
  const isInVault = [...contents.drafts, ...contents.skills].some((lesson) => lesson.name === name);
  const path = resolve(name.endsWith(SKILL_FILE) ? dirname(name) : name);
  const given = /[\\/]|^\.$|\.md$/.test(name) && existsSync(join(path, SKILL_FILE)) ? path : undefined;
  const outside = isInVault
    ? undefined
    : (given ?? [...starterSkills(), ...bundledSkills()].find((skill) => skill.name === name)?.folder);
  const lesson = outside
    ? parseSkill(outside.replaceAll(sep, "/"), { skill: readText(outside, SKILL_FILE) ?? "" })
    : findLive(name, contents);
  if (lesson.kind === "skill") {
    const tested = {
      name: slugify(lesson.name) || "skill",
      description: lesson.description,
      body: bodyOf(lesson.text),
    };
    return { lesson, tested, folders: [resolve(vault.dir, lesson.folder)] };
  }
  const revised = contents.skills.find((skill) => skill.name === lesson.revises);
  const folders = [...(revised ? [revised.folder] : []), attachmentsFolder(lesson.path)];
  return {
    lesson: revised ?? lesson,
    tested: testedSkillOf(lesson, (revised ?? lesson).name),
    folders: folders.map((folder) => join(vault.dir, folder)),
  };
}

export async function planProbes(vault: Vault, name: string): Promise<ProbePlan> {
  const contents = await readContents(vault);
  const { lesson, tested, folders } = findSubject(vault, name, contents);
  const record = newRecord({ name: tested.name, id: lesson.id, project: lesson.projects, scope: "probes" });
  refuseRunning(vault, record);
  const probes = await knownProbes(vault, lesson.id, folders);
  const rivals = await rivalsOf(vault, { name: tested.name, projects: lesson.projects }, contents);
  return { record, tested, probes, rivals, calls: probeCalls(probes), hidden: [] };
}

function endingOf({ failed, unmeasured }: ReturnType<typeof tally>): Ending {
  if (failed > 0) return { status: "missed", reason: "a prompt was routed wrongly" };
  return unmeasured > 0
    ? { status: "unproven", reason: "not every probe could be run" }
    : { status: "passed", reason: "every prompt was routed rightly" };
}

export function probe(vault: Vault, plan: ProbePlan, agent: Agent, onStage: OnStage): Promise<ForgeRecord> {
  return inSession(vault, plan, { agent, onStage }, async (run, journal) => {
    const probes = plan.probes ?? (await writeProbes(run, plan.tested, ""));
    const checks = await runProbes(run, "Routing", plan.tested, probes);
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
