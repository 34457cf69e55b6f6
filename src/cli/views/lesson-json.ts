import type { Draft, Skill } from "../../../vault-schema/contents.ts";
import { lineOf } from "../../handbook/read.ts";

/** A draft or skill as `--json` shows it. */
export function lessonJson(lesson: Draft | Skill): Record<string, unknown> {
  const { name, kind, path, title, description, category, confidence, occurrences, projects, archived } = lesson;
  const own =
    lesson.kind === "draft"
      ? { status: lesson.status, handbook: lesson.handbook, line: lineOf(lesson) }
      : { trust: lesson.trust, tier: lesson.tier };
  return { name, kind, path, title, description, category, confidence, occurrences, projects, ...own, archived };
}
