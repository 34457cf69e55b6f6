// After every write, `.live/` and the links follow the vault.

import { join } from "node:path";
import { byConfidence, type Contents, type Skill } from "../../../vault-schema/contents.ts";
import { skillFolder } from "../../../vault-schema/layout.ts";
import { shortHash } from "../../../vault-schema/short-hash.ts";
import { bundledSkills } from "../../agents/bundled-skills.ts";
import { type MachineRecord, readRecord } from "../../agents/connections.ts";
import { runsOnThisPlatform } from "../../agents/surroundings/platform.ts";
import { namesAt } from "../../hosts/disk.ts";
import { readContents } from "../../vault/contents.ts";
import { unshelve } from "../../vault/kept.ts";
import { copyStamp, LIVE_INDEX, type LiveSkill, livePath, readLive, writeLive } from "../../vault/live.ts";
import { dropOldLiveTexts, rememberLiveTexts } from "../../vault/live-base.ts";
import { copySkill, discardCopy, isEdited, sourceIds } from "../../vault/live-copy.ts";
import type { Vault } from "../../vault/vault.ts";
import type { Writer } from "../../vault/writer.ts";
import { followLocalFiles } from "./follow-local-files.ts";
import { holdLinkEdits } from "./link-edits.ts";
import { ownerOf } from "./owner.ts";

interface Source {
  name: string;
  folder: string;
  /** Absent for a skill that comes with the package. */
  skill?: Skill;
}

const PLACE = "link";

function copyOf(vault: Vault, { name, folder, skill }: Source, before?: LiveSkill): LiveSkill {
  const copy = livePath(vault, name);
  const owner = skill ? ownerOf(skill) : shortHash(name);
  if (before?.owner === owner && before.stamp === copyStamp(vault, folder, before)) return before;
  unshelve(vault, copy, { owner, place: PLACE });
  const state = { name, owner, files: copySkill(folder, copy, before?.files ?? {}), local: before?.local ?? [] };
  rememberLiveTexts(vault, folder, state.files);
  const stamp = copyStamp(vault, folder, state);
  const copied = { ...state, stamp: isEdited(copy, state) ? "" : stamp };
  if (!skill) return { ...copied, projects: [], fixes: [], bundled: true };
  return { ...copied, projects: skill.projects, fixes: [] };
}

/** Comes before the new copies are made, so that a renamed skill gets its local files at once. */
function discardOthers(vault: Vault, wanted: string[], before: LiveSkill[]): void {
  for (const name of namesAt(livePath(vault)).filter((one) => one !== LIVE_INDEX && !wanted.includes(one))) {
    const known = before.find((skill) => skill.name === name);
    const files = known?.files ?? sourceIds(join(vault.dir, skillFolder(name)));
    discardCopy(vault, livePath(vault, name), files, { name, owner: known?.owner ?? shortHash(name), place: PLACE });
  }
}

/** Tells whether anything changed. */
async function refreshCopies(vault: Vault, { connections }: MachineRecord, contents: Contents): Promise<boolean> {
  const { skills, unreadable } = contents;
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
  discardOthers(
    vault,
    [...lastGood, ...sources].map(({ name }) => name),
    before,
  );
  const after = [...lastGood];
  for (const source of sources) after.push(copyOf(vault, source, earlier.get(source.name)));
  const hasSkills = sources.some(({ skill }) => skill);
  writeLive(vault, hasSkills ? await (await import("./guidance.ts")).withGuidance(vault, after, contents) : after);
  dropOldLiveTexts(vault, after);
  return after.length !== before.length || after.some((skill) => skill !== earlier.get(skill.name));
}

export async function keepLive(writer: Writer): Promise<void> {
  const { vault } = writer;
  await followLocalFiles(vault);
  await holdLinkEdits(writer);
  const record = readRecord(vault);
  const hasChanged = await refreshCopies(vault, record, await readContents(vault));
  // Local files that have come back are put on record.
  if (hasChanged && readLive(vault).some(({ stamp }) => stamp === "")) await holdLinkEdits(writer);
  if (record.adopted?.length) await (await import("./follow-adoptions.ts")).followAdoptions(vault);
  if (record.connections.length + Object.keys(record.linked).length === 0) return;
  const { relink } = await import("../../agents/links/relink.ts");
  await relink(vault, hasChanged ? await (await import("./workplaces.ts")).surveyWorkplaces(vault, record) : undefined);
}
