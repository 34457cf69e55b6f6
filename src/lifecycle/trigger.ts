import type { Lesson } from "../../vault-schema/contents.ts";
import { withRole } from "../../vault-schema/passages.ts";

const SAYS_WHEN = /\b(?:use|invoke|activate|trigger)\w* (?:[\w-]+ ){0,3}?(?:when(?:ever)?|after|before|for|if)\b.*/is;

/** When a skill is meant to fire, in its own words. */
export function triggerOf(lesson: Pick<Lesson, "description" | "passages" | "origin">): string {
  const stated = withRole(lesson, "when")[0]?.markdown;
  const described = SAYS_WHEN.exec(lesson.description)?.[0];
  // A mined recovery's description leaves the error to its title.
  const trigger = lesson.origin === "mined" ? (stated ?? described) : (described ?? stated);
  return (trigger ?? lesson.description).replace(/\s+/g, " ");
}
