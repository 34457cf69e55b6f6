// After every write, `.live/` and the links follow the vault.
import { join } from "node:path";
import { byConfidence, type Contents, type Skill } from "../../../vault-schema/contents.ts";
import { skillFolder } from "../../../vault-schema/layout.ts";
import { bundledSkills } from "../../agents/bundled-skills.ts";
import { type MachineRecord, readRecord } from "../../agents/connections.ts";
import { readContents } from "../../vault/contents.ts";
import { copySkill, folderStamp, type LiveSkill, livePath, readLive, writeLive } from "../../vault/live.ts";
import type { Vault } from "../../vault/vault.ts";
import type { Writer } from "../../vault/writer.ts";
import { holdLinkEdits } from "./link-edits.ts";

const PLATFORMS: Partial<Record<NodeJS.Platform, RegExp>> = {
  linux: /^(?:linux|unix|posix)$/i,
  darwin: /^(?:mac ?(?:os)? ?x?|osx|darwin|unix|posix)$/i,
  win32: /^win(?:dows|32)?$/i,
};

interface Source {
  name: string;
  folder: string;
  /** Absent for a skill that comes with the package. */
  skill?: Skill;
}

export function runsOnThisPlatform({ platforms }: Pick<Skill, "platforms">): boolean {
  return platforms.length === 0 || platforms.some((name) => PLATFORMS[process.platform]?.test(name));
}

async function copyOf(vault: Vault, { name, folder, skill }: Source, before?: LiveSkill): Promise<LiveSkill> {
  const copy = livePath(vault, name);
  if (before?.stamp === folderStamp(folder, copy)) return before;
  const files = copySkill(folder, copy);
  const copied = { name, files, stamp: folderStamp(folder, copy) };
  if (!skill) return { ...copied, projects: [], fixes: [], bundled: true };
  const { guidanceOf } = await import("../../agents/guidance.ts");
  return { ...copied, projects: skill.projects, ...guidanceOf(skill) };
}

/** Tells whether anything changed. */
async function refreshCopies(
  vault: Vault,
  { connections }: MachineRecord,
  { skills, unreadable }: Contents,
): Promise<boolean> {
  const before = readLive(vault);
  // A slip in a skill's front matter does not take the skill from the agents.
  const lastGood = before.filter(({ name }) => unreadable.some(({ path }) => path.startsWith(`${skillFolder(name)}/`)));
  const isOwn = (name: string): boolean => [...skills, ...lastGood].some((skill) => skill.name === name);
  const sources: Source[] = [
    ...skills
      .filter((skill) => skill.tier === "hot" && runsOnThisPlatform(skill))
      .sort(byConfidence)
      .map((skill) => ({ name: skill.name, folder: join(vault.dir, skill.folder), skill })),
    ...(connections.some(({ by }) => by === "install") ? bundledSkills().filter(({ name }) => !isOwn(name)) : []),
  ];
  const earlier = new Map(before.map((skill) => [skill.name, skill]));
  const after = [...lastGood];
  for (const source of sources) after.push(await copyOf(vault, source, earlier.get(source.name)));
  writeLive(vault, after);
  return after.length !== before.length || after.some((skill) => skill !== earlier.get(skill.name));
}

export async function keepLive(writer: Writer): Promise<void> {
  const { vault } = writer;
  await holdLinkEdits(writer);
  const record = readRecord(vault);
  const hasChanged = await refreshCopies(vault, record, await readContents(vault));
  if (record.adopted?.length) await (await import("../share/adopt.ts")).followAdoptions(vault);
  if (record.connections.length + Object.keys(record.linked).length === 0) return;
  const { relink } = await import("../../agents/links/relink.ts");
  await relink(vault, hasChanged ? await (await import("./workplaces.ts")).surveyWorkplaces(vault, record) : undefined);
}
