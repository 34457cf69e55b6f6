import type { Guide } from "../../vault-schema/contents.ts";
import { withRole } from "../../vault-schema/passages.ts";

const SAYS_WHEN = /\b(?:use|invoke|activate|trigger)\w* (?:[\w-]+ ){0,3}?(?:when(?:ever)?|after|before|for|if)\b.*/is;

/** When a skill is meant to fire, in its own words. */
export function triggerOf(guide: Pick<Guide, "description" | "passages" | "origin">): string {
  const stated = withRole(guide, "when")[0]?.markdown;
  const described = SAYS_WHEN.exec(guide.description)?.[0];
  // A mined recovery's description leaves the error to its title.
  const trigger = guide.origin === "mined" ? (stated ?? described) : (described ?? stated);
  return (trigger ?? guide.description).replace(/\s+/g, " ");
}
