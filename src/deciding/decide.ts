// How a person's decision is committed, and their yes or no on drafts.

import type { Change, Commit } from "../../vault-schema/change.ts";
import type { Contents, Draft, Skill } from "../../vault-schema/contents.ts";
import { UserError } from "../../vault-schema/user-error.ts";
import { archiveCommit } from "../curator/changes/archive.ts";
import { commitsFor } from "../curator/changes/commits.ts";
import type { Grounds } from "../curator/changes/decision.ts";
import { decisionCommit } from "../curator/changes/decision.ts";
import { openHandbooks, retirement } from "../curator/changes/handbooks.ts";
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
import { findLine } from "./lines.ts";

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

/** One decision of the person's on one draft or skill, as one commit. A plan may give the commits itself, its own last. */
export function decide(
  vault: Vault,
  action: string,
  plan: (contents: Contents) => Planned | Commit[] | Promise<Planned | Commit[]>,
): Promise<Decided> {
  return changeVault(vault, async ({ commit }) => {
    const planned = await plan(withOwnScripts(vault, await readContents(vault)));
    if (Array.isArray(planned)) {
      commit(planned);
      return toDecided(planned.at(-1) as Commit);
    }
    const { lesson, reason, changes } = planned;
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
    const verdicts = planApproval(drafts, situation);
    const held = verdicts.find(({ action }) => action === "hold");
    if (held) throw new UserError(`${held.draft.name}: ${held.reason}`);
    const commits = commitsFor(verdicts, situation);
    commit(commits);
    // Lines that made way are the curator's decisions.
    const own = commits.filter(({ decision }) => decision?.by === "person");
    return drafts.map((draft, index) => ({ ...toDecided(own[index] as Commit), draft }));
  });
}

/** Archives drafts, skills or lines of a handbook as rejected, where they stay until they are restored. */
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
        const line = findLine(name, contents);
        if (line) return line;
        const lesson = findLive(name, contents);
        return seen.some(({ path }) => path === lesson.path) ? lesson : findSkillFirst(name, contents);
      }),
    );
    const [places, now] = [freePlaces(contents), Date.now()];
    const handbooks = openHandbooks(contents, places);
    // Lines go first, since their handbook may be dismissed with them.
    const inOrder = [...lessons].sort((a, b) => Number(!a.archived) - Number(!b.archived));
    const commits = inOrder.map((lesson, index) => {
      const grounds: Grounds = { by: "person", reason: reasonFor(lesson), now: now + index };
      return lesson.kind === "draft" && lesson.archived
        ? retirement(lesson, "rejected", grounds, handbooks)
        : archiveCommit(lesson, "rejected", grounds, places);
    });
    commit(commits);
    return commits.map(toDecided);
  });
}
