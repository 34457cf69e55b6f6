// The one cleaner for all that leaves the vault: a bundle, a pull request or a public site.
import { isUtf8 } from "node:buffer";
import { posix } from "node:path";
import { SKILL_FILE } from "../../../vault-schema/layout.ts";
import { NoteError, UserError } from "../../../vault-schema/user-error.ts";
import { findSecrets } from "../../redact/index.ts";
import { isMarkdown, stretchesOf, type Wording, wikiLinkOf } from "../../text/asides.ts";
import type { PackedFile, SkillPackage } from "../skill-package.ts";
import { passwordDoubts } from "./passwords.ts";
import { namesHome, type Provenance, scrub } from "./scrub.ts";

export interface Cleaned {
  /** SKILL.md first. */
  files: PackedFile[];
  /** Each line that the redactor changed, as it leaves. */
  redacted: { file: string; line: number; text: string }[];
  /** How many comments, wiki links and embeds stayed behind. */
  withheld: number;
  /** What could not be cleaned. While there is any, the skill leaves only if the person confirms it. */
  doubts: string[];
}

export function isText({ bytes }: PackedFile): boolean {
  return isUtf8(bytes) && !bytes.includes(0);
}

/** The name of a note is as private as the note, unless it is a skill or one of the skill's own files. */
function forOthers({ files }: SkillPackage, { isSkill }: Provenance): Wording {
  return (aside) => {
    if (aside.kind === "comment" || aside.kind === "html") return "";
    const { target, isToRecord, alias, name } = wikiLinkOf(aside);
    if (isToRecord) return "";
    const own = files.find(({ path }) =>
      [path, posix.basename(path)].some((as) => [target, `${target}.md`].includes(as)),
    );
    if (own) return `\`${own.path}\``;
    if (aside.kind === "embed") return "";
    return alias ?? (isSkill(name) ? `\`${name}\`` : target === "" ? name : "<redacted:note>");
  };
}

/** Only the files in `sent` go with SKILL.md. Throws a UserError for a skill that must not leave at all. */
export function cleanSkill(skill: SkillPackage, provenance: Provenance, sent = skill.files): Cleaned {
  const result: Cleaned = { files: [], redacted: [], withheld: 0, doubts: [] };
  function withoutAsides(saved: string): string {
    const stretches = stretchesOf(saved, forOthers(skill, provenance)).map((stretch) =>
      stretch.saved.split(/\r?\n/).every((line) => line === "" || provenance.wasImported(line))
        ? { shown: stretch.saved, asides: [] }
        : stretch,
    );
    result.withheld += stretches.flatMap(({ asides }) => asides).length;
    return stretches.map(({ shown }) => shown).join("");
  }
  function cleaned(file: string, saved: string): Buffer {
    const { text, changed } = scrub(isMarkdown(file) ? withoutAsides(saved) : saved, provenance);
    // A secret may have come together from an imported line and one of the person's.
    const [secret] = findSecrets(text);
    if (secret) throw new NoteError(file, secret.line, `this line holds a secret (${secret.kind}); remove it`);
    result.redacted.push(...changed.map((change) => ({ file, ...change })));
    result.doubts.push(...new Set(passwordDoubts(file, text, provenance.wasImported)));
    return Buffer.from(text);
  }
  for (const file of [{ path: SKILL_FILE, bytes: Buffer.from(skill.text), executable: false }, ...sent]) {
    const { path, bytes } = file;
    if (!isText(file) && (namesHome(bytes) || findSecrets(bytes.toString()).length > 0))
      throw new UserError(`${path} holds a secret or your home folder, and is no text that could be redacted`);
    result.files.push(isText(file) ? { ...file, bytes: cleaned(path, bytes.toString()) } : file);
  }
  return result;
}
