import { type Change, type Commit, write } from "../../../vault-schema/change.ts";
import type { Lesson } from "../../../vault-schema/contents.ts";
import type { Decider } from "../../../vault-schema/draft-fields.ts";
import { writeFrontMatter } from "../../../vault-schema/front-matter.ts";
import { decisionPrefix } from "../../../vault-schema/layout.ts";
import { heading, paragraph, serialize } from "../../../vault-schema/markdown.ts";
import { projectField } from "../../../vault-schema/mined-draft.ts";
import { shortHash } from "../../../vault-schema/short-hash.ts";
import { timestamp } from "../../../vault-schema/time.ts";
import { withCodeSpans } from "../../text/series.ts";

/** Who decided what, when and why. */
export interface Grounds {
  by: Decider;
  reason: string;
  now: number;
}

/** One decision as one commit, with its note in `decisions/`. */
export function decisionCommit(
  action: string,
  { name, id, projects }: Pick<Lesson, "name" | "id" | "projects">,
  { by, reason, now }: Grounds,
  changes: Change[],
): Commit {
  const at = timestamp(now);
  const frontMatter = writeFrontMatter({ action, name, id, by, at, project: projectField(projects) });
  const text = `${frontMatter}\n${serialize([heading(1, `${action} ${name}`), paragraph(...withCodeSpans(reason))])}`;
  const path = `${decisionPrefix(now)}-${action}-${name}-${shortHash(id + reason, 4)}.md`;
  return {
    kind: action,
    summary: name,
    body: reason,
    decision: { by, id, editedPaths: [] },
    changes: [...changes, write(path, text)],
  };
}
