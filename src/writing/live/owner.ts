import type { Draft, Skill } from "../../../vault-schema/contents.ts";
import { shortHash } from "../../../vault-schema/short-hash.ts";

/** What local files know their skill by. One that was never promoted takes its id from its name, which may change. */
export function ownerOf(lesson: Draft | Skill): string {
  return shortHash(lesson.kind === "draft" || lesson.promotedAt ? lesson.id : lesson.description);
}
