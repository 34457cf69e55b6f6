// All that a forge will work with, gathered before anything is asked or written.
import { join } from "node:path";
import { appliesTo, type Draft } from "../../vault-schema/contents.ts";
import type { ForgeRecord } from "../../vault-schema/forge-record.ts";
import { attachmentsFolder } from "../../vault-schema/layout.ts";
import { slugify } from "../../vault-schema/names.ts";
import { shortHash } from "../../vault-schema/short-hash.ts";
import { UserError } from "../../vault-schema/user-error.ts";
import { ownCommand } from "../agents/own-command.ts";
import { skillPart } from "../authoring/polish-prompt.ts";
import { findTargetDraft, type TargetDraft } from "../authoring/target-draft.ts";
import { findCheckout } from "../capture/projects/checkout.ts";
import { projectsAt } from "../lookup/project-at.ts";
import { readContents } from "../vault/contents.ts";
import { readForgeRecords } from "../vault/forge-records.ts";
import { resolveCommit } from "../vault/git.ts";
import { checkoutOf, readProjects } from "../vault/projects.ts";
import { expandHome, type Vault } from "../vault/vault.ts";
import { briefFor, type GivenBrief } from "./brief.ts";
import { UNUSABLE } from "./call-agent.ts";
import { newRecord, refuseRunning } from "./journal.ts";
import { knownProbes } from "./known-probes.ts";
import { type Job, mostCalls, PROMPTS_STEP, ROUNDS } from "./protocol.ts";
import { rivalsOf, type Session } from "./session.ts";
import { filesIn, skillFileOf, testedSkillOf } from "./tested-skill.ts";

/** The builder repeats the whole text in each report. */
const MAX_SKILL_LENGTH = 24_000;

export interface ForgePlan extends Session {
  job: Job;
}

/** The same for a draft and for the skill that it becomes. */
function baseOf(draft: Draft): string {
  return shortHash(skillFileOf(testedSkillOf(draft, "skill")));
}

/** A scan may rewrite a mined draft that nobody has touched, and no one's work is lost by replacing that. */
export function refuseChanged({ draft }: TargetDraft, { base, name }: ForgeRecord): void {
  if (draft.status === "rejected") throw new UserError(`you dismissed ${name}; set its status to draft first`);
  if (baseOf(draft) === base || (draft.origin === "mined" && !draft.edited.text)) return;
  throw new UserError(`${name} has changed since the forge began, and is left as it is now`);
}

/** A skill's folder first, then that of the draft's own files, which replace the skill's. */
function foldersOf(vault: Vault, { draft, skill }: TargetDraft): string[] {
  return [...(skill ? [skill.folder] : []), attachmentsFolder(draft.path)].map((path) => join(vault.dir, path));
}

interface Places {
  trial: { project: string; root: string } | undefined;
  /** Every folder in which one of its projects has been worked on. */
  folders: string[];
}

/** The checkout around the working folder if the skill applies there, or else its project's latest. */
async function placesOf(vault: Vault, draft: Draft, cwd: string): Promise<Places> {
  const known = await readProjects(vault);
  const latest = known.filter(({ name }) => draft.projects.includes(name)).flatMap((one) => checkoutOf(one) ?? []);
  const roots = [cwd, ...latest]
    .flatMap((folder) => findCheckout(folder)?.root ?? [])
    .filter((root) => root !== vault.dir);
  const names = await projectsAt(vault, roots);
  const [trial] = roots.flatMap((root, index) => {
    const project = names[index];
    return project && appliesTo(draft, project) && resolveCommit(root, "HEAD") ? { project, root } : [];
  });
  const own = known.filter(({ name }) => draft.projects.includes(name) || name === trial?.project);
  return {
    trial,
    folders: [...roots, ...own.flatMap(({ folders }) => folders.filter((one) => one !== "~").map(expandHome))],
  };
}

async function planFor(vault: Vault, target: TargetDraft, begun: ForgeRecord, cwd: string): Promise<ForgePlan> {
  const { draft, skill } = target;
  const { name } = skill ?? draft;
  refuseRunning(vault, begun);
  refuseChanged(target, begun);
  if (skillPart(draft).length > MAX_SKILL_LENGTH)
    throw new UserError(`${name} is over 24,000 characters; split it first`);
  const folders = foldersOf(vault, target);
  const files = folders
    .flatMap((folder) => Object.entries(filesIn(folder)))
    .filter(([path]) => !draft.removes.includes(path));
  const places = await placesOf(vault, draft, cwd);
  const { trigger, criteria, rounds = ROUNDS.usual } = begun;
  const job = {
    name,
    draft,
    trigger,
    criteria,
    rounds,
    files: Object.fromEntries(files),
    probes: await knownProbes(vault, begun.id, folders),
    checkout: places.trial?.root,
  };
  const project = [...new Set([...begun.project, ...(places.trial ? [places.trial.project] : [])])];
  return {
    job,
    record: { ...begun, project },
    calls:
      mostCalls(job) - begun.steps.filter(({ title }) => !title.endsWith(UNUSABLE) && title !== PROMPTS_STEP).length,
    hidden: places.folders,
    rivals: await rivalsOf(vault, { name, projects: project }, await readContents(vault)),
  };
}

export async function planForge(
  vault: Vault,
  name: string,
  given: GivenBrief & { rounds: number },
  cwd: string,
): Promise<ForgePlan> {
  if (given.rounds < 1 || given.rounds > ROUNDS.most) throw new UserError(`--rounds takes 1 to ${ROUNDS.most}`, 2);
  const target = findTargetDraft(vault, name, await readContents(vault));
  const subject = target.skill ?? target.draft;
  refuseRunning(vault, subject);
  if (
    (await readForgeRecords(vault)).some(
      ({ id, scope, status }) => id === subject.id && scope === "forge" && status === "open",
    )
  ) {
    const command = ownCommand(vault, "forge", subject.name);
    throw new UserError(`a forge of ${subject.name} was interrupted; run \`${command}\` with --resume or --close`);
  }
  const record = newRecord({
    ...{ name: subject.name, id: subject.id, project: subject.projects, scope: "forge" },
    ...{ rounds: given.rounds, base: baseOf(target.draft) },
    ...(await briefFor(vault, subject, given)),
  });
  return planFor(vault, target, record, cwd);
}

/** The records of what goes by this name now, and of what did when they were made. Oldest first. */
export async function recordsOf(vault: Vault, name: string): Promise<ForgeRecord[]> {
  const { drafts, skills } = await readContents(vault);
  const ids = [...drafts, ...skills].filter((lesson) => lesson.name === slugify(name)).map(({ id }) => id);
  return (await readForgeRecords(vault)).filter((record) => record.name === slugify(name) || ids.includes(record.id));
}

/** One that failed can go on as well, from the call that failed. */
export async function planResumption(vault: Vault, name: string, cwd: string): Promise<ForgePlan> {
  const record = (await recordsOf(vault, name)).findLast(({ scope }) => scope === "forge");
  if (record?.status !== "open" && record?.status !== "failed") throw new UserError(`${name} has no forge to resume`);
  return planFor(vault, await targetDraftOf(vault, record), record, cwd);
}

export async function targetDraftOf(vault: Vault, { id, name }: ForgeRecord): Promise<TargetDraft> {
  const contents = await readContents(vault);
  const lesson = [...contents.drafts, ...contents.skills].find((one) => one.id === id);
  if (!lesson) throw new UserError(`${name} is no longer among the drafts or skills`);
  return findTargetDraft(vault, lesson.path, contents);
}
