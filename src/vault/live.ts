// `.live/` holds a copy of each hot skill. Hosts link to the copies, so nothing that an agent writes reaches the vault.
import { isUtf8 } from "node:buffer";
import { existsSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { EVIDENCE_FILE, SKILL_FILE, WHY_ARCHIVED_FILE } from "../../vault-schema/layout.ts";
import { withStrictYaml } from "../../vault-schema/strict-yaml.ts";
import { isMarkdown, withoutAsides } from "../text/asides.ts";
import { ifPresent, listFiles, writeAtomic } from "./files.ts";
import { blobId } from "./git.ts";
import { type Located, readJson, writeJson } from "./machine-state.ts";
import { stampOf } from "./stamp.ts";

export const LIVE = ".live";
/** In a copy that stands in for a link. */
export const COPY_MARK = ".wellworn-copy";

/** Part of every stamp. Raising it has all copies made anew. */
const COPY_FORMAT = 2;

/** What running a skill's scripts, or opening its folder, leaves in it. */
const BYPRODUCT =
  /(?:^|\/)(?:__pycache__|node_modules|\.venv|\.git)\/|(?:^|\/)(?:\.DS_Store|Thumbs\.db|\.wellworn-copy)$|(?:~|\.sw[a-p]|\.tmp)$/;

export interface KnownFix {
  /** As the skill quotes it, with `…` for what varies. */
  error: string;
  fix: string;
}

/** What hooks tell an agent unasked. */
export interface Guidance {
  rule?: string;
  fixes: KnownFix[];
}

/** Blob ids, by path in a skill's folder. */
export type FileIds = Record<string, string>;

export interface LiveSkill extends Guidance {
  name: string;
  /** Empty when it applies everywhere. */
  projects: string[];
  /** It comes with the package, and is not in the vault. */
  bundled?: true;
  files: FileIds;
  /** Of its source and its copy, as they were when they were last found equal. */
  stamp: string;
}

export function livePath({ dir }: Located, ...name: string[]): string {
  return join(dir, LIVE, ...name);
}

/** The most confident first. */
export function readLive(vault: Located): LiveSkill[] {
  const skills = readJson<LiveSkill[]>(livePath(vault, ".index.json"));
  return Array.isArray(skills) ? skills : [];
}

/** Also removes every copy that is not among these. */
export function writeLive(vault: Located, skills: LiveSkill[]): void {
  const names = new Set(skills.map(({ name }) => name));
  const present = ifPresent(() => readdirSync(livePath(vault)));
  if (!present && skills.length === 0) return;
  writeJson(livePath(vault, ".index.json"), skills);
  for (const name of present ?? []) {
    if (!names.has(name) && name !== ".index.json") rmSync(livePath(vault, name), { recursive: true, force: true });
  }
}

function ownEntries(folder: string): string[] {
  return listFiles(folder, "", { hidden: true }).filter(
    (file) => !BYPRODUCT.test(file) && file !== EVIDENCE_FILE && file !== WHY_ARCHIVED_FILE,
  );
}

/** The files of a skill that travel with it. A link among its entries may lead nowhere, or in a circle. */
export function travellingFiles(folder: string): string[] {
  return ownEntries(folder).filter(
    (file) => existsSync(join(folder, file)) && statSync(join(folder, file), { throwIfNoEntry: false })?.isFile(),
  );
}

export function folderStamp(...folders: string[]): string {
  const files = folders.flatMap((folder) => ownEntries(folder).map((file) => join(folder, file)));
  return blobId([COPY_FORMAT, ...files.map((file) => `${file} ${stampOf(file)}`)].join("\n"));
}

/** The vault reads past a byte order mark or a blank line before the front matter, and hosts do not. */
function contentOf(folder: string, file: string): Buffer | string {
  const bytes = readFileSync(join(folder, file));
  return file === SKILL_FILE ? bytes.toString().trimStart() : bytes;
}

/** A file as its copy holds it: without the person's comments and wiki links, and with valid YAML. */
export function contentForAgents(folder: string, file: string): Buffer | string {
  const content = contentOf(folder, file);
  const isNote = isMarkdown(file) && (typeof content === "string" || isUtf8(content));
  if (!isNote) return content;
  const text = withoutAsides(content.toString());
  return file === SKILL_FILE ? withStrictYaml(text) : text;
}

export function fileIds(folder: string, read = contentOf): FileIds {
  return Object.fromEntries(travellingFiles(folder).map((file) => [file, blobId(read(folder, file))]));
}

/** Makes `to` equal to `from`, a file at a time, so that a host never finds the skill half there. */
export function copySkill(from: string, to: string): FileIds {
  const [wanted, present] = [fileIds(from, contentForAgents), fileIds(to)];
  for (const file of Object.keys(present)) if (!(file in wanted)) rmSync(join(to, file));
  for (const [file, id] of Object.entries(wanted)) {
    const target = join(to, file);
    const { mode } = statSync(join(from, file));
    if (present[file] === id && (statSync(target).mode & 0o100) === (mode & 0o100)) continue;
    if (!(file in present)) rmSync(target, { recursive: true, force: true });
    const temporary = `${target}.wellworn.tmp`;
    rmSync(temporary, { force: true });
    writeAtomic(target, contentForAgents(from, file), { temporary, mode: mode & 0o100 ? 0o755 : 0o644 });
  }
  return wanted;
}
