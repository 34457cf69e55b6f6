// How a person's decision is committed, and their yes or no on drafts.

import type { Change, Commit } from "../../vault-schema/change.ts";
import type { Contents, Draft, Skill } from "../../vault-schema/contents.ts";
import { archiveCommit } from "../curator/changes/archive.ts";
import { commitsFor } from "../curator/changes/commits.ts";
import type { Grounds } from "../curator/changes/decision.ts";
import { decisionCommit } from "../curator/changes/decision.ts";
import { freePlaces } from "../curator/places.ts";
import { planApproval } from "../curator/plan.ts";
import { readSituation } from "../drafting/situation.ts";
import { findAmong, findLive, findSkillFirst } from "../lookup/find-lesson.ts";
import { redact } from "../redact/redact.ts";
import { squeezed } from "../text/wording.ts";
import { readContents } from "../vault/contents.ts";
import { withOwnScripts } from "../vault/own-scripts.ts";
import type { Vault } from "../vault/vault.ts";
import { changeVault } from "../writing/change-vault.ts";
import { THROUGH_LINK } from "../writing/live/link-edit.ts";

/** A decision that has been committed. */
export interface Decided {
  action: string;
  /** After a promotion, the skill's name, which differs from the draft's where that was taken. */
  name: string;
  reason: string;
}

export function toDecided({ kind, summary, body = "" }: Commit): Decided {
  return { action: kind, name: summary, reason: body.split("\n")[0] ?? "" };
}

export interface Planned {
  lesson: Pick<Draft, "name" | "id" | "projects">;
  reason: string;
  changes: Change[] | ((grounds: Grounds) => Change[]);
}

/** One decision of the person's on one draft or skill, as one commit. */
export function decide(
  vault: Vault,
  action: string,
  plan: (contents: Contents) => Planned | Promise<Planned>,
): Promise<Decided> {
  return changeVault(vault, async ({ commit }) => {
    const { lesson, reason, changes } = await plan(withOwnScripts(vault, await readContents(vault)));
    const grounds: Grounds = { by: "person", reason, now: Date.now() };
    const decision = decisionCommit(action, lesson, grounds, Array.isArray(changes) ? changes : changes(grounds));
    commit([decision]);
    return toDecided(decision);
  });
}

/**
 * Promotes each draft, or merges it into the skill that it duplicates or revises. One unknown name stops them all, and
 * so does `vet` by throwing: it sees each draft under the lock.
 */
export function promote(
  vault: Vault,
  names: string[],
  vet: (draft: Draft) => void = () => {},
): Promise<(Decided & { draft: Draft })[]> {
  return changeVault(vault, async ({ commit }) => {
    const situation = await readSituation(vault);
    const { contents } = situation;
    const drafts = [...new Set(names.map((name) => findAmong(name, contents.drafts, "draft", contents)))];
    for (const draft of drafts) vet(draft);
    const commits = commitsFor(planApproval(drafts, situation), situation);
    commit(commits);
    return drafts.map((draft, index) => ({ ...toDecided(commits[index] as Commit), draft }));
  });
}

/** Archives drafts or skills as rejected, where they stay until they are restored. */
export async function dismiss(vault: Vault, names: string[], why = ""): Promise<Decided[]> {
  const given = squeezed(redact(why)).slice(0, 500);
  const reasonFor = (lesson: Draft | Skill): string => {
    const isLinkEdit = lesson.kind === "draft" && lesson.revises && lesson.hold?.includes(THROUGH_LINK);
    return given || (isLinkEdit ? "you dismissed the change, and the skill stays as it is" : "you dismissed it");
  };
  const { drafts: seen } = await readContents(vault);
  return changeVault(vault, async ({ commit }) => {
    const contents = await readContents(vault);
    // The person cannot mean a draft that this very command has made of an edit through the link.
    const lessons = new Set(
      names.map((name) => {
        const lesson = findLive(name, contents);
        return seen.some(({ path }) => path === lesson.path) ? lesson : findSkillFirst(name, contents);
      }),
    );
    const [places, now] = [freePlaces(contents), Date.now()];
    const commits = [...lessons].map((lesson, index) =>
      archiveCommit(lesson, "rejected", { by: "person", reason: reasonFor(lesson), now: now + index }, places),
    );
    commit(commits);
    return commits.map(toDecided);
  });
}
