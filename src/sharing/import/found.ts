// What is found at a path, before it is read as a skill, and the limits that hold for folders and archives alike.
import { EVIDENCE_FILE, WHY_ARCHIVED_FILE } from "../../../vault-schema/layout.ts";
import { UserError } from "../../../vault-schema/user-error.ts";
import { grouped } from "../../text/wording.ts";
import type { PackedFile } from "../skill-package.ts";

export const MB = 1024 * 1024;
const MAX_SKILL_BYTES = 20 * MB;
const MAX_SKILL_FILES = 1000;

export interface Found {
  /** Where it lies, for the person. */
  source: string;
  /** The name of its folder, or else of its archive. */
  folderName: string;
  /** The folder that holds it and nothing else. */
  folder?: string;
  /** Throws a UserError for a skill that cannot be taken. */
  read: () => Promise<FoundFiles>;
}

export interface FoundFiles {
  skill: Buffer;
  files: PackedFile[];
  /** Paths that stay behind, and that the skill may need. */
  leftOut: string[];
}

const LITTER = /^(?:\.git|__MACOSX|__pycache__|\.DS_Store|Thumbs\.db|\._.*)$/i;
/** What is installed and not written, and what would steer the vault's git. */
const NOT_TAKEN = /^(?:node_modules|\.venv|\.gitattributes|\.gitmodules|\.wellworn-copy)$/i;
const VAULT_NOTES = [EVIDENCE_FILE, WHY_ARCHIVED_FILE].map((name) => name.toLowerCase());

export function isLitter(path: string): boolean {
  return path.split("/").some((part) => LITTER.test(part));
}

/** The part of a path inside a skill at which it is left out, if it is. */
export function leftOutAt(path: string): string | undefined {
  if (VAULT_NOTES.includes(path.toLowerCase())) return path;
  const parts = path.split("/");
  const at = parts.findIndex((part) => NOT_TAKEN.test(part));
  return at < 0 ? undefined : parts.slice(0, at + 1).join("/");
}

export function refuseOversized(files: number, bytes: number): void {
  if (files > MAX_SKILL_FILES) throw new UserError(`it has over ${grouped(MAX_SKILL_FILES)} files`);
  if (bytes > MAX_SKILL_BYTES) throw new UserError(`its files hold over ${MAX_SKILL_BYTES / MB} MB`);
}
