import type { Draft, Skill } from "../../../vault-schema/contents.ts";
import { shortHash } from "../../../vault-schema/short-hash.ts";

/** What local files know their skill by. One that was never promoted takes its id from its name, which may change. */
export function ownerOf(guide: Draft | Skill): string {
  return shortHash(guide.kind === "draft" || guide.promotedAt ? guide.id : guide.description);
}
