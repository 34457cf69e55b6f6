import type { Skill } from "../../../vault-schema/contents.ts";
import { joinLessons } from "../../curator/changes/join.ts";
import { revisionOf } from "../../curator/changes/revision.ts";
import { identityOf, mergerMark, type Proposal } from "../proposals.ts";

/** The draft whose approval gives `kept` what `absorbed` adds, and archives `absorbed`. */
export function proposeMerger(kept: Skill, absorbed: Skill, why: string, name: string): Proposal {
  const reason = `the skill ${absorbed.name} duplicates ${kept.name} (${why}), and would be merged into it`;
  const identity = identityOf(kept, [mergerMark(kept, absorbed)], absorbed);
  const joined = joinLessons(absorbed, kept);
  const origin = kept.origin === "imported" ? "imported" : "mined";
  const removes = joined.changes.flatMap(({ kind, path }) =>
    kind === "remove" ? path.slice(kept.folder.length + 1) : [],
  );
  // With no time in it, two machines write the same draft. A held one does not age.
  const fields = { name, generated_at: undefined, absorbs: absorbed.id, removes, ...identity };
  const text = revisionOf(kept, { path: kept.path, text: joined.text, origin, now: 0 }, reason, fields);
  return { name, id: identity.id, projects: kept.projects, reason, text };
}
