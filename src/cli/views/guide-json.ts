import type { Draft, Skill } from "../../../vault-schema/contents.ts";

/** A draft or skill as `--json` shows it. */
export function guideJson(guide: Draft | Skill): Record<string, unknown> {
  const { name, kind, path, title, description, category, confidence, occurrences, projects, archived } = guide;
  const own = guide.kind === "draft" ? { status: guide.status } : { trust: guide.trust, tier: guide.tier };
  return { name, kind, path, title, description, category, confidence, occurrences, projects, ...own, archived };
}
