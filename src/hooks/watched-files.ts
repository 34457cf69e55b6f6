// The files whose change puts a briefing out of date, each with its stamp.

import { readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { appliesTo, type Contents } from "../../vault-schema/contents.ts";
import { CONFIG, EVIDENCE_FILE } from "../../vault-schema/layout.ts";
import { type MachineRecord, recordPath, type Workplace } from "../agents/connections.ts";
import { foldersSeenFrom } from "../agents/links/wanted-links.ts";
import { movedPath } from "../agents/moved-lines.ts";
import { stalePath } from "../lifecycle/check/stale-notices.ts";
import { ifPresent } from "../vault/files.ts";
import { branchesPath } from "../vault/git.ts";
import { LIVE, readCopyMark, readLive } from "../vault/live.ts";
import { localPaths } from "../vault/local-record.ts";
import { DEPENDENCIES } from "../vault/skill-files.ts";
import type { Vault } from "../vault/vault.ts";
import { stampIn } from "./briefing.ts";

/**
 * A workplace's own notes are always watched, and other projects' if they are at most this many files. Else an edit to
 * one is found by the scan that the session starts, so the time of a hook does not grow with the vault.
 */
const WATCHED_ELSEWHERE = 30;

/** Local files are left to the scan, since there may be thousands. */
function everythingIn(vault: Vault, folder: string, local: Set<string>): string[] {
  const entries = ifPresent(() => readdirSync(resolve(vault.dir, folder), { withFileTypes: true })) ?? [];
  const inside = entries.flatMap((entry) => {
    const path = `${folder}/${entry.name}`;
    if (!entry.isDirectory()) return local.has(path) ? [] : path;
    return local.has(`${path}/`) || DEPENDENCIES.test(`${entry.name}/`) ? [] : everythingIn(vault, path, local);
  });
  return [folder, ...inside];
}

function allLocal(vault: Vault, copies: string[]): Set<string> {
  const inCopies = [
    ...readLive(vault).map(({ name, local }) => ({ folder: `${LIVE}/${name}`, local })),
    ...copies.map((folder) => ({ folder, local: readCopyMark(folder)?.local })),
  ].flatMap(({ folder, local = [] }) => local.map(({ path }) => `${folder}/${path}`));
  return new Set([...localPaths(vault), ...inCopies]);
}

function stampEach(vault: Vault, paths: string[]): Map<string, string> {
  return new Map(paths.map((path) => [path, stampIn(vault, path)]));
}

/** A folder's stamp tells of new and removed entries, and that of the branches of any commit, such as a revert. */
export function stampAll(vault: Vault, record: MachineRecord): Map<string, string> {
  const copies = Object.entries(record.linked).flatMap(([folder, { copies }]) =>
    copies.map((name) => join(folder, name)),
  );
  const local = allLocal(vault, copies);
  return stampEach(vault, [
    CONFIG,
    "archive",
    branchesPath(vault.dir),
    recordPath(vault),
    stalePath(vault),
    movedPath(vault),
    ...Object.keys(record.linked),
    ...["drafts", "skills", LIVE, ...copies].flatMap((folder) => everythingIn(vault, folder, local)),
  ]);
}

export function watchedFrom(
  workplace: Workplace,
  { stamps, contents, record }: { stamps: Map<string, string>; contents: Contents; record: MachineRecord },
): Record<string, string> {
  const near = foldersSeenFrom(record, workplace);
  const elsewhere = new Set([
    ...[...contents.drafts, ...contents.skills]
      .filter((lesson) => !appliesTo(lesson, workplace.project))
      .flatMap((lesson) => (lesson.kind === "draft" ? lesson.path : [lesson.folder, `${LIVE}/${lesson.name}`])),
    ...Object.keys(record.linked).filter((folder) => !near.includes(folder)),
  ]);
  const isElsewhere = (path: string): boolean => elsewhere.has(path) || elsewhere.has(path.split("/", 2).join("/"));
  // A skill's evidence reaches no agent, so an edit to it can wait for the scan too.
  const watched = [...stamps].filter(([path]) => !path.endsWith(`/${EVIDENCE_FILE}`));
  const own = watched.filter(([path]) => !isElsewhere(path));
  return Object.fromEntries(watched.length - own.length <= WATCHED_ELSEWHERE ? watched : own);
}
