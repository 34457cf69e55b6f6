// A skill as files in memory: what is imported, bundled and shared.

import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Contents } from "../../vault-schema/contents.ts";
import { draftFields } from "../../vault-schema/draft-fields.ts";
import type { Note } from "../../vault-schema/note.ts";
import { shortHash } from "../../vault-schema/short-hash.ts";
import { faultText } from "../../vault-schema/user-error.ts";
import { keywordsOf, overlap } from "../text/keywords.ts";
import { blobId } from "../vault/git.ts";

export interface PackedFile {
  /** Inside the skill's folder, with `/`. */
  path: string;
  bytes: Buffer;
  executable: boolean;
}

export interface SkillPackage {
  name: string;
  /** Its SKILL.md. */
  text: string;
  files: PackedFile[];
}

/** A skill that cannot come in, or go out. */
export interface Refused {
  name: string;
  reason: string;
}

/** Fields of a draft that hold anywhere. The others tell of one vault. */
export const PORTABLE_FIELDS = ["category", "requires", "platforms"] as const;
const STANDING = ["trust", "tier", "pinned", "promoted_at", "promoted_by"];

/** Whether a key, at the top or under `metadata`, is part of a vault's bookkeeping. */
export function isVaultKey(key: string): boolean {
  const isPortable = ["name", "description", ...PORTABLE_FIELDS].includes(key);
  return STANDING.includes(key) || (Object.hasOwn(draftFields.shape, key) && !isPortable);
}

export function metadataIn({ data: { metadata } }: Note): Record<string, unknown> {
  return typeof metadata === "object" && !Array.isArray(metadata) ? { ...metadata } : {};
}

export function packFile(folder: string, path: string): PackedFile {
  const file = join(folder, path);
  return { path, bytes: readFileSync(file), executable: (statSync(file).mode & 0o100) !== 0 };
}

export function hashOfFiles(files: Pick<PackedFile, "path" | "bytes">[]): string {
  return shortHash(
    files
      .map(({ path, bytes }) => `${path} ${blobId(bytes)}`)
      .sort()
      .join("\n"),
  );
}

/** Many skills are called `setup` or `review`, so a name alone does not make one a version of another. */
export function describeTheSame(a: { description: string }, b: { description: string }): boolean {
  return overlap(keywordsOf(a.description), keywordsOf(b.description)) >= 0.5;
}

/** The skills that cannot be read, and so cannot go out. */
export function unreadableSkills({ unreadable }: Contents): Refused[] {
  const faults = unreadable.filter(({ path }) => path.startsWith("skills/"));
  return faults.map((fault) => ({ name: fault.path.split("/")[1] ?? "", reason: faultText(fault) }));
}
