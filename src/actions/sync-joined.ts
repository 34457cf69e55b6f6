// What neither machine could know until the two ledgers were one.
import { remove } from "../../vault-schema/change.ts";
import type { Guide } from "../../vault-schema/contents.ts";
import { isEditedEntry } from "../../vault-schema/ledger-entry.ts";
import { coveredFragments } from "../capture/versions.ts";
import { matchFindings } from "../curator/matching.ts";
import { freePlaces } from "../curator/places.ts";
import type { Notice } from "../sharing/sync/sides.ts";
import { standingOf } from "../sharing/sync/standing.ts";
import { readContents } from "../vault/contents.ts";
import { readText } from "../vault/files.ts";
import { listShards } from "../vault/ledger.ts";
import type { Writer } from "../vault/writer.ts";
import { storedIn } from "./capture-ledger.ts";

/** As in a scan, an entry that the person has edited stays. */
export async function dropCoveredFragments({ vault, commit }: Writer): Promise<void> {
  const covered = coveredFragments(await storedIn(vault, listShards(vault)));
  const changes = covered.flatMap(({ path }) => (isEditedEntry(readText(vault.dir, path) ?? "") ? [] : remove(path)));
  if (changes.length > 0) commit([{ subject: "sync: drop the fragments whose whole episode has arrived", changes }]);
}

/**
 * The merge cannot pair drafts of projects with two names. Once these are one, a rejection under one name beats the
 * draft or skill under the other. `before` are the vault's notes as they were until the projects were joined.
 */
export async function upholdRejections({ vault, commit }: Writer, before: Guide[]): Promise<Notice[]> {
  const contents = await readContents(vault);
  const oldProjects = new Map(before.map(({ path, projects }) => [path, projects]));
  function wereApart(...guides: [Guide, Guide]): boolean {
    const [own = [], other = []] = guides.map(({ path }) => oldProjects.get(path));
    return own.length > 0 && other.length > 0 && !own.some((project) => other.includes(project));
  }
  const live = [...contents.skills, ...contents.drafts.filter(({ revises }) => !revises)];
  const rejected = contents.archive.filter((guide) => standingOf(guide) === "rejected");
  const beaten = live.flatMap((guide) => {
    const rivals = rejected.filter((rival) => wereApart(guide, rival));
    const [rival] = matchFindings([{ ...guide, signature: guide.pattern }], rivals).values();
    return rival ? { guide, reason: `you rejected it as ${rival.name}, before its projects were joined` } : [];
  });
  if (beaten.length === 0) return [];
  const { archiveCommit } = await import("../curator/changes/archive.ts");
  const [places, now] = [freePlaces(contents), Date.now()];
  commit(
    beaten.map(({ guide, reason }, index) =>
      archiveCommit(guide, "rejected", { by: "person", reason, now: now + index }, places),
    ),
  );
  return beaten.flatMap(({ guide, reason }) =>
    guide.kind === "skill" ? { kind: "overruled", path: guide.path, reason } : [],
  );
}
