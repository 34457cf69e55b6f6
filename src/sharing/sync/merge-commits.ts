// Makes the commit that joins two histories. It is built in the quarantine, so the vault is never mid-merge.

import { memoize } from "es-toolkit/function";
import type { Draft } from "../../../vault-schema/contents.ts";
import { parseDraft } from "../../../vault-schema/draft.ts";
import { isDraftNote } from "../../../vault-schema/note-paths.ts";
import { ifReadable } from "../../../vault-schema/user-error.ts";
import type { Notice } from "../../scanning/notice.ts";
import type { Side } from "../../text/sides.ts";
import { lastApproval } from "../../vault/approvals.ts";
import { readBlobs, tryGit } from "../../vault/git.ts";
import { readHistory } from "../../vault/history.ts";
import { readLog } from "../../vault/log.ts";
import { readSkillRevisions } from "../../vault/skill-log.ts";
import { commitTree, loadContents, readTree, type Tree } from "../../vault/trees.ts";
import type { Vault } from "../../vault/vault.ts";
import type { Past } from "./contest.ts";
import { mergeVaults } from "./merge.ts";

export interface Snapshot {
  commit: string;
  tree: Tree;
}

export interface Joined extends Snapshot {
  notices: Notice[];
}

/** By a skill's path: the blob of the draft that its latest promotion removed. */
function promotedDrafts(dir: string, commit: string): Map<string, string> {
  const promotions = readLog(dir, { kind: "promote", revisions: [commit], options: ["--reverse", "--topo-order"] });
  const drafts = new Map<string, string>();
  for (const { files } of promotions) {
    const blob = files.find(({ status, path }) => status === "D" && isDraftNote(path))?.before;
    const skill = files.find(({ status, path }) => status === "A" && path.endsWith("/SKILL.md"))?.path;
    if (blob && skill) drafts.set(skill, blob);
  }
  return drafts;
}

/** Each side's log is read at most once, and only if a contest asks for it. */
function pastOf(vault: Vault, quarantine: string, sides: Record<Side, Snapshot>): Past {
  const promoted = memoize((side: Side) => promotedDrafts(quarantine, sides[side].commit));
  const vaultOf = (side: Side): Vault => (side === "ours" ? vault : { ...vault, dir: quarantine });
  const history = memoize((side: Side) => readHistory(vaultOf(side)));
  return {
    now: Date.now(),
    draftOf(side, path): Draft | undefined {
      const blob = promoted(side).get(path);
      return blob
        ? ifReadable(() => parseDraft("drafts/promoted.md", String(readBlobs(quarantine, [blob])[0])))
        : undefined;
    },
    isApproved: (side, name) => lastApproval(readSkillRevisions(vaultOf(side)), name) !== undefined,
    isEdited: (side, path) => path in history(side).editedAt,
    isReverted: (side, path) => history(side).reverted.includes(path),
  };
}

export function joinHistories(vault: Vault, quarantine: string, ours: Snapshot, theirs: Snapshot): Joined {
  const base = tryGit(quarantine, ["merge-base", ours.commit, theirs.commit]).stdout.toString().trim() || undefined;
  if (base === theirs.commit) return { ...ours, notices: [] };
  if (base === ours.commit) return { ...theirs, notices: [] };
  const { tree, asides, notices } = mergeVaults(
    { base: readTree(quarantine, base), ours: ours.tree, theirs: theirs.tree },
    (files) => loadContents(quarantine, files),
    pastOf(vault, quarantine, { ours, theirs }),
  );
  const body = notices.map(({ kind, path }) => `${kind} ${path}`).join("\n");
  const merge = commitTree(quarantine, {
    message: { kind: "sync", summary: "join the work of two machines", body },
    parents: [ours.commit, theirs.commit],
    before: ours.tree,
    after: tree,
  });
  if (asides.size === 0) return { commit: merge, tree, notices };
  // Git's log shows no files for a merge, and a draft's age and base are read from the commit that added it.
  const after = new Map([...tree, ...asides]);
  const message = { kind: "sync", summary: "keep the other text of each conflict" };
  return { commit: commitTree(quarantine, { message, parents: [merge], before: tree, after }), tree: after, notices };
}
