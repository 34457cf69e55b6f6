import { existsSync } from "node:fs";
import { basename, dirname, join, sep } from "node:path";
import type { Contents, Skill } from "../../../vault-schema/contents.ts";
import { SKILL_FILE, skillFolder } from "../../../vault-schema/layout.ts";
import { parseSkill } from "../../../vault-schema/skill.ts";
import { type Fault, NoteError } from "../../../vault-schema/user-error.ts";
import { PROJECT_FILES } from "../../agents/instruction-files.ts";
import { missingLinks } from "../../agents/links/missing-links.ts";
import { faultsOf } from "../../handbook/faults.ts";
import { handbooksIn, isHandbook } from "../../handbook/read.ts";
import { entriesAt, textAt } from "../../hosts/disk.ts";
import { findAmong } from "../../lookup/find-lesson.ts";
import { readInstalledSkills } from "../../lookup/installed-skills.ts";
import { projectAround, skillFilesAt } from "../../lookup/skills-at.ts";
import { readContents } from "../../vault/contents.ts";
import { committedSkills } from "../../vault/skill-log.ts";
import { expandHome, type Vault } from "../../vault/vault.ts";
import { findRivalries, type Rivalry } from "./competing.ts";
import { type Examine, examiner, refreshStaleness } from "./examine.ts";
import { type ContradictedLine, checkInstructionFile, checkInstructionFiles } from "./instruction-check.ts";
import { staleLines } from "./lines.ts";
import { lintSkill } from "./lint.ts";
import { readStale } from "./stale-notices.ts";

interface Problem {
  /** `gone` is the skill's own file, or its link in a host's folder. */
  kind: "stale" | "invalid" | "gone";
  reason: string;
}

export interface CheckedSkill {
  name: string;
  path: string;
  /** `unknown` when its project is not on this machine. */
  status: "ok" | "unknown" | Problem["kind"];
  problems: Problem[];
  notes: string[];
}

export interface Check {
  /** No skill has a problem, and no line is contradicted. Competing skills, notes and unknowns do not fail it. */
  passed: boolean;
  skills: CheckedSkill[];
  competing: Rivalry[];
  /** Lines of files such as AGENTS.md. */
  contradicted: ContradictedLine[];
}

interface Checked {
  results: CheckedSkill[];
  /** Those that an agent would see. */
  offered: Skill[];
}

function failed(name: string, path: string, kind: Problem["kind"], reason: string): CheckedSkill {
  return { name, path, status: kind, problems: [{ kind, reason }], notes: [] };
}

function unreadable(name: string, { path, line, reason }: Fault): CheckedSkill {
  return failed(name, path, "invalid", `${basename(path)}:${line}: ${reason}`);
}

function problemAt(kind: Problem["kind"], { line, reason }: Omit<Fault, "path">): Problem {
  return { kind, reason: `${SKILL_FILE}:${line}: ${reason}` };
}

/** Agents are told a handbook, and need not pick it. */
function competes(skill: Skill): boolean {
  return skill.tier === "hot" && !isHandbook(skill);
}

function checkSkill(skill: Skill, examine: Examine, gone: string[], root?: string): CheckedSkill {
  const { name, path, text } = skill;
  const { breaches, notes } = lintSkill(path, text, name);
  const { state, reasons } = examine(skill, root);
  const problems = [
    ...breaches.map((reason): Problem => ({ kind: "invalid", reason })),
    ...gone.map((reason): Problem => ({ kind: "gone", reason })),
    ...(state === "stale" ? reasons : []).map((reason): Problem => ({ kind: "stale", reason })),
  ];
  return {
    name,
    path,
    status: problems[0]?.kind ?? state,
    problems,
    notes: [...(state === "unknown" ? reasons : []), ...notes],
  };
}

/** Skills of the vault that cannot be read, or whose file is not there. */
function brokenSkills(vault: Vault, contents: Contents): CheckedSkill[] {
  const folders = entriesAt(vault.dir, "skills").flatMap((entry) =>
    entry.isDirectory() && !entry.name.startsWith(".") ? entry.name : [],
  );
  const moved = new Set([...contents.skills, ...contents.archive].map(({ name }) => name));
  return [...new Set([...folders, ...committedSkills(vault).filter((name) => !moved.has(name))])].flatMap((name) => {
    const path = `${skillFolder(name)}/${SKILL_FILE}`;
    const fault = contents.unreadable.find((one) => one.path.startsWith(`${skillFolder(name)}/`));
    if (fault) return unreadable(name, fault);
    return existsSync(join(vault.dir, path)) ? [] : failed(name, path, "gone", `${path} is gone`);
  });
}

async function checkVault(vault: Vault, contents: Contents, name: string | undefined): Promise<Checked> {
  const broken = brokenSkills(vault, contents).filter((one) => name === undefined || one.name === name);
  const all = [...contents.skills, ...contents.archive.filter((lesson) => lesson.kind === "skill")];
  const named = (typed: string): Skill[] => (broken.length > 0 ? [] : [findAmong(typed, all, "skill", contents)]);
  const skills = name === undefined ? contents.skills : named(name);
  const [examine, links] = [await examiner(vault), missingLinks(vault)];
  const results = skills.map((skill) => {
    const gone = links.filter((link) => link.name === skill.name).map(({ path }) => `its link ${path} is gone`);
    const handbook = handbooksIn(contents).find((one) => one.skill === skill);
    if (!handbook) return checkSkill(skill, examine, gone);
    // Its lines are examined one by one, since a trap names what is not there.
    const whole = checkSkill({ ...skill, passages: [] }, examine, gone);
    const problems = [
      ...whole.problems,
      ...faultsOf(handbook).map((fault) => problemAt("invalid", fault)),
      ...staleLines(handbook, examine).map((stale) => problemAt("stale", stale)),
    ];
    return { ...whole, status: problems[0]?.kind ?? whole.status, problems };
  });
  return { results: [...results, ...broken], offered: skills.filter(competes) };
}

async function checkPath(vault: Vault, path: string): Promise<Checked> {
  const [files, checked]: [string[], Checked] = [skillFilesAt(path), { results: [], offered: [] }];
  const examine = await examiner(vault);
  for (const file of files) {
    const [name, text] = [basename(dirname(file)), textAt(file)];
    try {
      if (text === undefined) throw new NoteError(file, 1, "the file cannot be opened");
      const skill = { ...parseSkill(dirname(file).replaceAll(sep, "/"), { skill: text }), path: file };
      // Another tool's `metadata.project` means nothing here.
      const scoped = skill.ours ? skill : { ...skill, projects: [] };
      checked.results.push(checkSkill(scoped, examine, [], projectAround(file)));
      checked.offered.push(scoped);
    } catch (error) {
      if (!(error instanceof NoteError)) throw error;
      checked.results.push(unreadable(name, { ...error, path: file }));
    }
  }
  return checked;
}

/** Every live skill of the vault, one of them by name, or the skills at a path. Runs nothing, and changes no note. */
export async function check(vault: Vault, target?: string): Promise<Check> {
  if (target !== undefined && PROJECT_FILES.includes(basename(target))) {
    const contradicted = await checkInstructionFile(vault, expandHome(target));
    return { passed: contradicted.length === 0, skills: [], competing: [], contradicted };
  }
  const contents = await readContents(vault);
  const isName = target === undefined || contents.skills.some(({ name }) => name === target);
  const path = isName ? undefined : expandHome(target);
  const isPath = path !== undefined && (existsSync(path) || /[\\/]|\.md$/i.test(path));
  const { results, offered } = isPath ? await checkPath(vault, path) : await checkVault(vault, contents, target);
  // The failure hook withholds the fix of a stale skill, and tells it again once the skill is mended.
  if (!isPath && (results.some(({ status }) => status === "stale") || readStale(vault).length > 0))
    await refreshStaleness(vault);
  const hot = contents.skills.filter(competes);
  const others = isPath
    ? []
    : [...hot.filter((skill) => !offered.includes(skill)), ...(await readInstalledSkills(vault))];
  const contradicted = target === undefined ? await checkInstructionFiles(vault) : [];
  const passed = contradicted.length === 0 && results.every(({ problems }) => problems.length === 0);
  return { passed, skills: results, competing: findRivalries(offered, others), contradicted };
}
