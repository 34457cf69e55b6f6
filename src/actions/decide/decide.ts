// A person's yes or no on drafts. The command line, `review` and the MCP server all come through here.
import type { Commit } from "../../../vault-schema/change.ts";
import type { Contents, Draft, Guide, Skill } from "../../../vault-schema/contents.ts";
import { slugify } from "../../../vault-schema/names.ts";
import { UserError } from "../../../vault-schema/user-error.ts";
import { archiveDraft, archiveSkill } from "../../curator/changes/archive.ts";
import { commitsFor } from "../../curator/changes/commits.ts";
import { decisionCommit } from "../../curator/changes/decision.ts";
import { freePlaces } from "../../curator/places.ts";
import { planApproval } from "../../curator/plan.ts";
import { redact } from "../../redact/redact.ts";
import { readContents } from "../../vault/contents.ts";
import type { Vault } from "../../vault/vault.ts";
import { changeVault } from "../change-vault.ts";
import { readSituation } from "../curate/situation.ts";
import { findGuide } from "../find/find-guide.ts";

/** A decision that has been committed. */
export interface Decided {
  action: string;
  /** After a promotion, the skill's name, which differs from the draft's where that was taken. */
  name: string;
  reason: string;
}

export function toDecided({ subject, body = "" }: Commit): Decided {
  const [action = "", name = ""] = subject.split(": ");
  return { action, name, reason: body.split("\n")[0] ?? "" };
}

/** Like `findGuide`, but a name that lies elsewhere in the vault is told where. */
export function findAmong<T extends Guide>(name: string, among: T[], what: string, contents: Contents): T {
  const goesBy = (guide: Guide): boolean => guide.name === slugify(name);
  if (!among.some(goesBy)) {
    if (contents.skills.some(goesBy)) throw new UserError(`${name} is a live skill, not ${articled(what)}`);
    if (contents.drafts.some(goesBy)) throw new UserError(`${name} is a waiting draft, not ${articled(what)}`);
    if (contents.archive.some(goesBy)) throw new UserError(`${name} is in the archive; restore it first`);
  }
  return findGuide(name, among, what, contents);
}

export function findLive(name: string, contents: Contents): Draft | Skill {
  return findAmong(name, [...contents.drafts, ...contents.skills], "draft or skill", contents);
}

function articled(what: string): string {
  return `${/^[aeiou]/.test(what) ? "an" : "a"} ${what}`;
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
export function dismiss(vault: Vault, names: string[], why = ""): Promise<Decided[]> {
  const reason = redact(why).replace(/\s+/g, " ").trim().slice(0, 500) || "you dismissed it";
  return changeVault(vault, async ({ commit }) => {
    const contents = await readContents(vault);
    const guides = new Set(names.map((name) => findLive(name, contents)));
    const [places, now] = [freePlaces(contents), Date.now()];
    const commits = [...guides].map((guide, index) => {
      const grounds = { by: "person", reason, now: now + index } as const;
      const changes =
        guide.kind === "draft"
          ? archiveDraft(guide, "rejected", grounds, places)
          : archiveSkill(guide, "rejected", grounds, places);
      return decisionCommit("archive", guide, grounds, changes);
    });
    commit(commits);
    return commits.map(toDecided);
  });
}
