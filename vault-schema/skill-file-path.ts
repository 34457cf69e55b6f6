import type { Draft, Skill } from "./contents.ts";
import { attachmentsFolder, EVIDENCE_FILE, SKILL_FILE, WHY_ARCHIVED_FILE } from "./layout.ts";
import { UserError } from "./user-error.ts";

const MAX_LENGTH = 200;
const OWN_FILES = [SKILL_FILE, EVIDENCE_FILE, WHY_ARCHIVED_FILE].map((name) => name.toLowerCase());
/** No hidden file, since `.gitattributes` and its like steer tools, and nothing that Windows cannot hold. */
const PLAIN_NAME = /^(?!(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$))[\p{L}\p{N}_][\p{L}\p{N}_. +-]*(?<![. ])$/iu;

/** A path inside a skill's folder, with `/`. Throws for any other. */
export function pathInSkill(given: string): string {
  const shown = JSON.stringify(given.slice(0, MAX_LENGTH));
  const parts = given.replace(/^\.[\\/]/, "").split(/[\\/]/);
  if (parts.includes("..") || /^(?:[\\/~]|[a-z]:)/i.test(given)) {
    throw new UserError(`${shown} leads out of the skill's folder; give a path such as scripts/run.sh`);
  }
  if (given.length > MAX_LENGTH || !parts.every((part) => PLAIN_NAME.test(part))) {
    throw new UserError(`${shown} is no plain file name; use letters, digits, hyphens and dots, as in scripts/run.sh`);
  }
  if (parts.some((part) => OWN_FILES.includes(part.toLowerCase()))) {
    throw new UserError(`${shown} is a name that Wellworn keeps; change the skill's own text with edit or patch`);
  }
  return parts.join("/");
}

/** One of `existing` that cannot lie beside `file`: a file where it needs a folder, or its name in another case. */
export function clashWith(file: string, existing: string[]): string | undefined {
  const own = `${file.toLowerCase()}/`;
  return existing.find((path) => {
    const other = `${path.toLowerCase()}/`;
    return path !== file && (own.startsWith(other) || other.startsWith(own));
  });
}

/** The files that the skill will have once the draft is approved, each with the vault path at which it lies now. */
export function filesOf({ draft, skill }: { draft?: Draft; skill?: Skill | undefined }): Map<string, string> {
  const under = (folder: string, paths: string[]): [string, string][] =>
    paths.map((path) => [path.slice(folder.length + 1), path]);
  const live = skill ? under(skill.folder, skill.files).filter(([file]) => !draft?.removes.includes(file)) : [];
  return new Map([...live, ...(draft ? under(attachmentsFolder(draft.path), draft.files) : [])]);
}

/** Where the files that come with a draft or skill lie. */
export function filesFolder(lesson: Draft | Skill): string {
  return lesson.kind === "skill" ? lesson.folder : attachmentsFolder(lesson.path);
}
