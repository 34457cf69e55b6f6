// A skill of the vault, made fit to leave it.
import { isUtf8 } from "node:buffer";
import { SKILL_FILE } from "../../../vault-schema/layout.ts";
import { parseFrontMatter } from "../../../vault-schema/note.ts";
import { specBreaches } from "../../../vault-schema/skill-spec.ts";
import { NoteError, UserError } from "../../../vault-schema/user-error.ts";
import { findSecrets } from "../../redact/index.ts";
import type { PackedFile, SkillPackage } from "../skill-package.ts";
import { type Format, withOutgoingFields } from "./front-matter.ts";
import { namesHome, type Provenance, scrub, withoutEvidence } from "./scrub.ts";

export interface Outgoing {
  name: string;
  description: string;
  /** SKILL.md first. */
  files: PackedFile[];
  /** Each line that the last pass changed, as it leaves. */
  redacted: { file: string; line: number; text: string }[];
  moved: string[];
}

/** Throws a UserError that names the rule which the skill breaks. */
export function outgoingSkill(skill: SkillPackage, format: Format, provenance: Provenance): Outgoing {
  const redacted: Outgoing["redacted"] = [];
  function scrubbed(file: string, content: string): string {
    const { text, changed } = scrub(content, provenance);
    // A secret may have come together from an imported line and one of the person's.
    const [secret] = findSecrets(text);
    if (secret) throw new NoteError(file, secret.line, `this line holds a secret (${secret.kind}); remove it`);
    redacted.push(...changed.map((change) => ({ file, ...change })));
    return text;
  }
  const { text: stripped, moved } = withOutgoingFields(withoutEvidence(skill.text), format);
  const text = scrubbed(SKILL_FILE, stripped);
  const note = parseFrontMatter(SKILL_FILE, text);
  const breaches = specBreaches(note, skill.name);
  if (breaches.length > 0) throw new UserError(`it breaks the Agent Skills specification: ${breaches.join("; ")}`);
  const others = skill.files.map((file) => {
    const { path, bytes } = file;
    if (isUtf8(bytes) && !bytes.includes(0)) return { ...file, bytes: Buffer.from(scrubbed(path, bytes.toString())) };
    if (!namesHome(bytes) && findSecrets(bytes.toString()).length === 0) return file;
    throw new UserError(`${path} holds a secret or your home folder, and is no text that could be redacted`);
  });
  const files = [{ path: SKILL_FILE, bytes: Buffer.from(text), executable: false }, ...others];
  return { name: skill.name, description: String(note.data.description).trim(), files, redacted, moved };
}
