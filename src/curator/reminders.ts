// A person who rejected a draft and still goes on doing its work is reminded of it, once.
import type { Draft } from "../../vault-schema/contents.ts";
import type { Finding } from "../../vault-schema/finding.ts";
import { daysSince } from "../../vault-schema/time.ts";
import { matchFindings } from "./matching.ts";
import type { Situation } from "./verdict.ts";

export const REMIND = "remind";

/** Rejected long enough ago, and never mentioned since. */
export function remindable({ contents, decisions, settings, now }: Situation): Draft[] {
  return contents.archive
    .filter((lesson) => lesson.kind === "draft")
    .filter(({ archived, origin, id }) => {
      if (origin !== "mined" || archived?.cause !== "rejected" || !archived.at) return false;
      if (daysSince(archived.at, now) < settings.curator.remind_days) return false;
      return !decisions.some((decision) => decision.action === REMIND && decision.id === id);
    });
}

/** For each of these archived drafts that is still being found: the sessions that it has gained since. */
export function sessionsSince(drafts: Draft[], findings: Finding[]): Map<Draft, number> {
  const matches = [...matchFindings(findings, drafts)];
  return new Map(matches.map(([finding, draft]) => [draft, Math.max(0, finding.occurrences - draft.occurrences)]));
}
