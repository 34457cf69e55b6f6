import { type Change, type Commit, write } from "../../../vault-schema/change.ts";
import type { Guide } from "../../../vault-schema/contents.ts";
import type { Decider } from "../../../vault-schema/draft-fields.ts";
import { writeFrontMatter } from "../../../vault-schema/front-matter.ts";
import { decisionPrefix } from "../../../vault-schema/layout.ts";
import { code, heading, type Phrase, paragraph, serialize } from "../../../vault-schema/markdown.ts";
import { projectField } from "../../../vault-schema/mined-draft.ts";
import { shortHash } from "../../../vault-schema/short-hash.ts";
import { timestamp } from "../../../vault-schema/time.ts";

/** Who decided what, when and why. */
export interface Grounds {
  by: Decider;
  reason: string;
  now: number;
}

/** A reason's backticks mark code; the rest of it is text. */
export function reasonPhrases(reason: string): Phrase[] {
  return reason.split(/`([^`\n]+)`/).map((part, index) => (index % 2 === 1 ? code(part) : part));
}

/** One decision as one commit, with its note in `decisions/`. */
export function decisionCommit(
  action: string,
  { name, id, projects }: Pick<Guide, "name" | "id" | "projects">,
  { by, reason, now }: Grounds,
  changes: Change[],
): Commit {
  const at = timestamp(now);
  const frontMatter = writeFrontMatter({ action, name, id, by, at, project: projectField(projects) });
  const text = `${frontMatter}\n${serialize([heading(1, `${action} ${name}`), paragraph(...reasonPhrases(reason))])}`;
  const path = `${decisionPrefix(now)}-${action}-${name}-${shortHash(id + reason, 4)}.md`;
  return {
    subject: `${action}: ${name}`,
    body: `${reason}\n\nDecided-By: ${by}\nId: ${id.replace(/\s/g, "")}`,
    changes: [...changes, write(path, text)],
  };
}
