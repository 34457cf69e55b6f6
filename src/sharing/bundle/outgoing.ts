// A skill of the vault, made fit for another person's agent.

import { SKILL_FILE } from "../../../vault-schema/layout.ts";
import { nameForHosts, withNameForHosts } from "../../../vault-schema/names.ts";
import { parseFrontMatter } from "../../../vault-schema/note.ts";
import { specBreaches } from "../../../vault-schema/skill-spec.ts";
import { UserError } from "../../../vault-schema/user-error.ts";
import { frontMatterLength } from "../../text/asides.ts";
import type { SkillPackage } from "../skill-package.ts";
import { type Cleaned, cleanSkill } from "./clean.ts";
import { type Format, withOutgoingFields } from "./front-matter.ts";
import { type Provenance, withoutEvidence } from "./scrub.ts";

export interface Outgoing extends Cleaned {
  name: string;
  description: string;
  moved: string[];
}

function withoutFieldComments(text: string, { wasImported }: Provenance): string {
  const body = frontMatterLength(text);
  return (
    text.slice(0, body).replace(/^(#.*)\r?\n/gm, (line, comment) => (wasImported(comment) ? line : "")) +
    text.slice(body)
  );
}

/** Throws a UserError that names the rule which the skill breaks. */
export function outgoingSkill(skill: SkillPackage, format: Format, provenance: Provenance): Outgoing {
  const [name, own] = [nameForHosts(skill.name), withNameForHosts(withoutEvidence(skill.text), skill.name)];
  const { text, moved } = withOutgoingFields(withoutFieldComments(own, provenance), format);
  const cleaned = cleanSkill({ ...skill, text }, provenance);
  const note = parseFrontMatter(SKILL_FILE, String(cleaned.files[0]?.bytes));
  const breaches = specBreaches(note, name);
  if (breaches.length > 0) throw new UserError(`it breaks the Agent Skills specification: ${breaches.join("; ")}`);
  return { ...cleaned, name, description: String(note.data.description).trim(), moved };
}
