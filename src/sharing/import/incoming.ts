// What was found, read as a skill and checked, and the draft that it becomes.
import { isUtf8 } from "node:buffer";
import { draftFields } from "../../../vault-schema/draft-fields.ts";
import { asText, type Fields } from "../../../vault-schema/front-matter.ts";
import { SKILL_FILE } from "../../../vault-schema/layout.ts";
import { slugify } from "../../../vault-schema/names.ts";
import { type Note, parseFrontMatter } from "../../../vault-schema/note.ts";
import { fieldSplices, savedBody, withSameBody } from "../../../vault-schema/note-edit.ts";
import { refuseOversize } from "../../../vault-schema/note-limits.ts";
import { shortHash } from "../../../vault-schema/short-hash.ts";
import { clashWith } from "../../../vault-schema/skill-file-path.ts";
import { withStrictYaml } from "../../../vault-schema/strict-yaml.ts";
import { ifReadable, UserError } from "../../../vault-schema/user-error.ts";
import { validate } from "../../../vault-schema/validate.ts";
import { stripControl } from "../../redact/control.ts";
import { findSecretIn } from "../../vault/edits.ts";
import {
  hashOfFiles,
  isVaultKey,
  metadataIn,
  type PackedFile,
  PORTABLE_FIELDS,
  type SkillPackage,
} from "../skill-package.ts";
import type { Found } from "./found.ts";

/** Leaves room in a note for the fields that a draft adds. */
const ADDED_BYTES = 4096;

export interface Incoming extends SkillPackage {
  note: Note;
  description: string;
  /** The same for the same skill, wherever it is imported from and on whichever machine. */
  id: string;
  leftOut: string[];
}

/** Tells whether two texts, of drafts or of skills, say and bring the same. Names and bookkeeping do not count. */
export function contentHash(note: Note, text: string, files: PackedFile[]): string {
  const isCounted = (key: string): boolean =>
    key === "description" || !(key in draftFields.shape || key === "metadata");
  const fields = Object.entries(note.data).filter(([key]) => isCounted(key));
  return shortHash(JSON.stringify([fields.sort(), savedBody(note, text), hashOfFiles(files)]));
}

export function importId(name: string, hash: string): string {
  return shortHash(`${name} ${hash}`);
}

async function refuseUnsafeFiles(text: string, files: PackedFile[]): Promise<void> {
  const paths = [SKILL_FILE, ...files.map(({ path }) => path)];
  for (const { path } of files) {
    if (/[\\\n\t\ufffd]/.test(path) || stripControl(path) !== path)
      throw new UserError(`${JSON.stringify(path)} is no plain file name`);
    const clash = path === SKILL_FILE ? "its own text" : clashWith(path, paths);
    if (clash) throw new UserError(`${path} cannot lie beside ${clash} on every system`);
  }
  for (const { path, bytes } of [{ path: SKILL_FILE, bytes: text }, ...files]) {
    const secret = await findSecretIn(path, bytes.toString());
    if (secret) throw secret;
  }
}

/** Throws a UserError that says why it cannot be taken. */
export async function readIncoming({ folderName, read }: Found): Promise<Incoming> {
  const { skill, files, leftOut } = await read();
  if (!isUtf8(skill)) throw new UserError(`${SKILL_FILE} is not UTF-8 text; save the file as UTF-8`);
  refuseOversize(SKILL_FILE, skill.length + ADDED_BYTES);
  const text = withStrictYaml(skill.toString());
  const note = parseFrontMatter(SKILL_FILE, text);
  const { description } = validate(note, draftFields.pick({ description: true }));
  // Claude Code takes the folder's name where the skill states none.
  const name = slugify(typeof note.data.name === "string" ? note.data.name : "") || slugify(folderName);
  if (!name) throw new UserError("`name` needs letters or digits");
  await refuseUnsafeFiles(text, files);
  const id = importId(name, contentHash(note, text, files));
  const incoming = { name, text, files, note, description, id, leftOut };
  // A stranger's front matter may be laid out so that it takes no further field.
  if (!ifReadable(() => validate(parseFrontMatter(SKILL_FILE, draftTextOf(incoming, { name })), draftFields)))
    throw new UserError(`${SKILL_FILE}: write the front matter as lines of \`key: value\``);
  return incoming;
}

/** A skill has these under `metadata`, or at the top. Another tool may mean something else by the same word. */
function portableFields(note: Note): Fields {
  const stated = { ...metadataIn(note), ...note.data };
  return Object.fromEntries(PORTABLE_FIELDS.map((key) => [key, draftFields.shape[key].safeParse(stated[key]).data]));
}

/** Its status, confidence, trust, project and the like are not the skill's to give. */
export function draftTextOf({ note, text }: Incoming, { name, ...fields }: Fields): string {
  const claimed = [...note.spans.keys()].filter(isVaultKey).map((key) => [key, undefined]);
  const metadata = Object.entries(metadataIn(note));
  const own = metadata.filter(([key]) => !isVaultKey(key.toLowerCase())).map(([key, value]) => [key, asText(value)]);
  const splices = fieldSplices(note, {
    ...Object.fromEntries(claimed),
    ...(own.length < metadata.length && { metadata: own.length > 0 ? Object.fromEntries(own) : undefined }),
    ...(note.data.name !== name && { name }),
    ...portableFields(note),
    ...fields,
    status: "draft",
    origin: "imported",
  });
  return withSameBody(note, text, splices);
}
