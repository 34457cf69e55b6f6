// Rewrites the vault and its history for tombstones. It needs nothing but them, so another machine can do the same.

import { parseDecision } from "../../vault-schema/decision.ts";
import { parseDraft } from "../../vault-schema/draft.ts";
import { CONFIG, SKILL_FILE } from "../../vault-schema/layout.ts";
import { ledgerId, parseEpisode } from "../../vault-schema/ledger-entry.ts";
import { isDraftNote, isSkillNote } from "../../vault-schema/note-paths.ts";
import { parseSkill } from "../../vault-schema/skill.ts";
import { parseTombstone, type Tombstone, writeTombstone } from "../../vault-schema/tombstone.ts";
import { ifReadable, UserError } from "../../vault-schema/user-error.ts";
import { readRecord } from "../agents/connections.ts";
import { relink } from "../agents/links/relink.ts";
import { type Eraser, type FileText, inTurn } from "../vault/eraser.ts";
import { readText } from "../vault/files.ts";
import { git, resolveCommit } from "../vault/git.ts";
import { saveLocalPhrases } from "../vault/local-phrases.ts";
import { beginPurge, moveOtherRefs, purge, refuseWorkInProgress } from "../vault/purge.ts";
import { buildRewrite, planRewrite, type Rewrite, versionKey } from "../vault/rewrite-history.ts";
import { readTree } from "../vault/trees.ts";
import type { Vault } from "../vault/vault.ts";
import type { Writer } from "../vault/writer.ts";
import { isForgottenName, isOfString } from "./episodes.ts";
import { stringEraser } from "./erase-strings.ts";
import { workEraser } from "./erase-work.ts";
import { FORGOTTEN, readTombstones, tombstonePath } from "./tombstones.ts";

export interface Erasure {
  /** Of the vault as it is now. A changed file goes by its new path, which holds no forgotten string. */
  removed: string[];
  changed: string[];
  /** Versions in history only, and commit messages. */
  olderVersions: number;
  messages: number;
  commits: number;
}

function isReadable({ path, text }: FileText): boolean {
  return !!ifReadable(() => {
    if (ledgerId(path)) return parseEpisode(path, text);
    if (isDraftNote(path)) return parseDraft(path, text);
    if (isSkillNote(path)) return parseSkill(path.slice(0, -SKILL_FILE.length - 1), { skill: text });
    return path.startsWith("decisions/") ? parseDecision(path, text) : true;
  });
}

/** There is no way back from a rewrite, so one that would damage what stays is refused. */
function refuseDamage(dir: string, path: string, version: FileText, taken: Set<string>): void {
  if (version.path !== path && taken.has(version.path)) {
    throw new UserError(`two files would both become ${version.path}, so nothing was changed; rename one first`);
  }
  taken.add(version.path);
  if (!isReadable(version) && isReadable({ path, text: readText(dir, path) ?? "" })) {
    throw new UserError(`${version.path} could not be read without that string, so nothing was changed`);
  }
}

function summarize(dir: string, { versions, commits, messages }: Rewrite): Erasure {
  const files = readTree(dir, "HEAD");
  const taken = new Set(files.keys());
  const [removed, changed]: [string[], string[]] = [[], []];
  for (const [path, { blob }] of files) {
    const version = versions.get(versionKey({ path, blob }));
    if (version === null) removed.push(path);
    if (!version) continue;
    refuseDamage(dir, path, version, taken);
    changed.push(version.path);
  }
  return {
    removed,
    changed,
    olderVersions: versions.size - removed.length - changed.length,
    messages: commits.filter(({ id, message }) => messages.get(id) !== message).length,
    commits: commits.length,
  };
}

/** Earlier tombstones stay as they are, except that the `sealed` ones lose their strings' hashes. */
function sparingTombstones(eraser: Eraser, sealed: string[]): Eraser {
  const paths = new Set(sealed.map((id) => tombstonePath({ id })));
  function seal({ path, text }: FileText): FileText {
    const old = paths.has(path) && ifReadable(() => parseTombstone(path, text));
    return { path, text: old ? writeTombstone({ ...old, phrases: [], guessable: true }) : text };
  }
  return {
    goesByPath: eraser.goesByPath,
    survey: (file) => (file.path.startsWith(FORGOTTEN) ? undefined : eraser.survey(file)),
    rewrite: (file) => (file.path.startsWith(FORGOTTEN) ? seal(file) : eraser.rewrite(file)),
    message: eraser.message,
  };
}

/** Tombstones act in the order in which they were made, since a later one knows only what the earlier ones left. */
function planFor(dir: string, tombstones: Tombstone[]): Rewrite {
  const inOrder = tombstones.toSorted((a, b) => (a.at + a.id < b.at + b.id ? -1 : 1));
  const erasers = inOrder.map((one) => (isOfString(one) ? stringEraser(one) : workEraser([one])));
  return planRewrite(
    dir,
    sparingTombstones(
      inTurn(erasers),
      tombstones.flatMap(({ seals }) => seals),
    ),
  );
}

/** Builds the new commits beside the old ones, and gives each old id's new one. No ref moves. */
export function rewriteFor(
  dir: string,
  tombstones: Tombstone[],
  rewrite = planFor(dir, tombstones),
): Map<string, string> {
  const notes = tombstones.map((tombstone) => ({ path: tombstonePath(tombstone), text: writeTombstone(tombstone) }));
  return buildRewrite(dir, rewrite, notes);
}

interface Plan {
  rewrite: Rewrite;
  erasure: Erasure;
}

/** The plan that the person was shown is carried out, unless a branch or a tag has moved since. */
let last: (Plan & { key: string }) | undefined;

function plan(dir: string, tombstones: Tombstone[]): Plan {
  refuseWorkInProgress(dir);
  const key = JSON.stringify([tombstones, git(dir, ["rev-parse", "HEAD", "--branches", "--tags"])]);
  if (last?.key === key) return last;
  const rewrite = planFor(dir, tombstones);
  const erasure = summarize(dir, rewrite);
  // Blanked there, an excluded folder or project would be captured again.
  if (erasure.changed.includes(CONFIG)) throw new UserError(`${CONFIG} holds the string; take it out of there first`);
  last = { key, rewrite, erasure };
  return last;
}

/** This machine notes the folders in which sessions began, to link skills there. */
async function dropWorkplaces(vault: Vault, tombstones: Tombstone[]): Promise<void> {
  const gone = Object.entries(readRecord(vault).workplaces).filter(([, { project = "" }]) =>
    isForgottenName(project, tombstones),
  );
  if (gone.length === 0) return;
  await relink(vault, ({ workplaces }) => {
    for (const [key] of gone) delete workplaces[key];
  });
}

/** What `erase` would do. Changes nothing. */
export function previewErasure(dir: string, tombstones: Tombstone[]): Erasure {
  return plan(dir, tombstones).erasure;
}

/**
 * Every commit gets a new id. Remote-tracking refs are dropped and what they held is deleted, so `sync` must fetch
 * again afterwards.
 */
export async function erase({ vault, advanceTo }: Writer, tombstones: Tombstone[]): Promise<Erasure> {
  const { dir } = vault;
  const { rewrite, erasure } = plan(dir, tombstones);
  const newIds = rewriteFor(dir, tombstones, rewrite);
  const sealed = (await readTombstones(vault)).filter(({ id }) => tombstones.some(({ seals }) => seals.includes(id)));
  saveLocalPhrases(vault, [...tombstones, ...sealed.map((one) => ({ ...one, localPhrases: one.phrases }))]);
  beginPurge(dir);
  moveOtherRefs(dir, newIds);
  advanceTo(newIds.get(resolveCommit(dir, "HEAD") ?? "") as string);
  purge(dir);
  await dropWorkplaces(vault, tombstones);
  return erasure;
}
