import { timestamp } from "../../vault-schema/time.ts";
import type { Situation, Verdict } from "./verdict.ts";

/** The dates that a kept draft lacks. A held one does not age, so it is left as the person has it. */
export function dueStamps(verdict: Verdict, { history, now }: Situation): Record<string, string> {
  if (verdict.action !== "keep") return {};
  const { path, updatedAt = "", queuedAt } = verdict.draft;
  const editedAt = history.editedAt[path] ?? "";
  return {
    ...(editedAt > updatedAt && { updated_at: editedAt }),
    ...(verdict.queued && !queuedAt && { queued_at: timestamp(now) }),
  };
}

export function changesVault(verdict: Verdict, situation: Situation): boolean {
  return !["hold", "keep"].includes(verdict.action) || Object.keys(dueStamps(verdict, situation)).length > 0;
}
