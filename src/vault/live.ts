// `.live/` holds a copy of each hot skill. Hosts link to the copies, so what an agent writes there is judged first.

import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import type { HandbookSection } from "../../vault-schema/finding.ts";
import { EVIDENCE_FILE, WHY_ARCHIVED_FILE } from "../../vault-schema/layout.ts";
import type { Failure } from "../procedure/match-error.ts";
import { BUILD } from "./cache.ts";
import { blobId } from "./git.ts";
import type { LocalFile } from "./local-files.ts";
import { type Located, readJson, writeJson } from "./machine-state.ts";
import { entriesOf, isLitter, pathsOf } from "./skill-files.ts";
import { stampOf } from "./stamp.ts";

export const LIVE = ".live";
export const LIVE_INDEX = ".index.json";
/** In a copy that stands in for a link. */
export const COPY_MARK = ".wellworn-copy";

/** Part of every stamp. Raising it has all copies made anew. */
const COPY_FORMAT = 3;

export interface ToldFix extends Failure {
  /** The cure, in Markdown. */
  fix: string;
  /** Of a handbook's trap: its line as saved, which the person may delete at any moment. */
  line?: string;
}

export interface ToldLine {
  section: HandbookSection;
  /** Markdown, without the person's comments and wiki links. */
  text: string;
}

/** What hooks tell an agent unasked. */
export interface Guidance {
  rule?: string;
  /** Of a handbook. */
  lines?: ToldLine[];
  fixes: ToldFix[];
}

/** Blob ids, by path in a skill's folder. */
export type FileIds = Record<string, string>;

/** What is on record of a copy of a skill. */
export interface Copy {
  /** As Wellworn wrote them. */
  files: FileIds;
  /** What a person or a script saved there, and stays there. */
  local?: LocalFile[];
  /** The id under which the local files are kept once the copy is removed. */
  owner?: string | undefined;
}

export interface LiveSkill extends Guidance, Copy {
  name: string;
  /** Empty when it applies everywhere. */
  projects: string[];
  /** It comes with the package, and is not in the vault. */
  bundled?: true;
  /** The build of Wellworn that judged its rule and fixes safe to tell an agent. */
  judgedBy?: string;
  /** The `copyStamp` from when its source and its copy were last found equal. */
  stamp: string;
}

export function livePath({ dir }: Located, ...name: string[]): string {
  return join(dir, LIVE, ...name);
}

/** The most confident first. */
export function readLive(vault: Located): LiveSkill[] {
  const skills = readJson<LiveSkill[]>(livePath(vault, LIVE_INDEX));
  return Array.isArray(skills) ? skills : [];
}

/** The skills whose rule and fixes this build has judged. Another build may have had laxer rules. */
export function readJudged(vault: Located): LiveSkill[] {
  return readLive(vault).filter(({ judgedBy }) => judgedBy === BUILD);
}

export function writeLive(vault: Located, skills: LiveSkill[]): void {
  if (skills.length > 0 || existsSync(livePath(vault))) writeJson(livePath(vault, LIVE_INDEX), skills);
}

export function ownEntries(folder: string, closed?: Set<string>): string[] {
  return entriesOf(folder, closed).filter(
    (file) => !isLitter(file) && file !== EVIDENCE_FILE && file !== WHY_ARCHIVED_FILE,
  );
}

/** The files of a skill that travel with it. A link among its entries may lead nowhere, or in a circle. */
export function travellingFiles(folder: string): string[] {
  return ownEntries(folder).filter(
    (file) => existsSync(join(folder, file)) && statSync(join(folder, file), { throwIfNoEntry: false })?.isFile(),
  );
}

/** Differs once a file of the source or of the copy has been saved. The insides of local folders do not count. */
export function copyStamp(vault: Located, source: string, { name, local }: Pick<LiveSkill, "name" | "local">): string {
  const stamps = (folder: string, closed?: Set<string>): string[] =>
    ownEntries(folder, closed).map((file) =>
      join(folder, file.endsWith("/") ? file : `${file} ${stampOf(join(folder, file))}`),
    );
  return blobId([COPY_FORMAT, ...stamps(source), ...stamps(livePath(vault, name), pathsOf(local))].join("\n"));
}

interface CopyMark extends Copy {
  live: string;
}

export function readCopyMark(copy: string): CopyMark | undefined {
  return readJson(join(copy, COPY_MARK));
}

/** Records a copy's files as seen, so that a change to them is no longer waiting to become a draft. */
export function markCopy(copy: string, mark: CopyMark): void {
  writeJson(join(copy, COPY_MARK), mark);
}
