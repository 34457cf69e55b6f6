// The page of a ledger entry, as its file is on disk now, and of any note that cannot be read.
import { statSync } from "node:fs";
import { entriesOfRun } from "../../../vault-schema/finding.ts";
import { isEditedEntry, parseEpisode } from "../../../vault-schema/ledger-entry.ts";
import { shortHash } from "../../../vault-schema/short-hash.ts";
import { addTo, groupBy } from "../../../vault-schema/tally.ts";
import { type Fault, NoteError } from "../../../vault-schema/user-error.ts";
import { resumeCommand } from "../../hosts/adapters.ts";
import { findSecretIn } from "../../vault/edits.ts";
import { readText } from "../../vault/files.ts";
import { noteAddress } from "../addresses.ts";
import type { EntryPage, Link, Page } from "../page.ts";
import { type Routes, routeOf } from "../route.ts";
import { entryLink, lessonLink } from "../rows.ts";
import { noteFile, type Snapshot } from "../snapshot.ts";

function faultPage(snapshot: Snapshot, { path, line, reason }: Fault): Page {
  return { type: "fault", title: "This note cannot be read", line, reason, file: noteFile(snapshot, path) };
}

type Links = Pick<EntryPage, "supports" | "previous" | "next">;

async function entryPage(snapshot: Snapshot, path: string, links: Links): Promise<Page> {
  const text = readText(snapshot.vault.dir, path);
  if (text === undefined) return faultPage(snapshot, { path, line: 1, reason: "the file has been deleted or moved" });
  try {
    const secret = isEditedEntry(text) && (await findSecretIn(path, text));
    if (secret) throw secret;
    const entry = parseEpisode(path, text);
    const [project, file] = [path.split("/")[1] ?? "", noteFile(snapshot, path)];
    return {
      type: "entry",
      title: entry.title || "Untitled",
      project,
      entry,
      ...links,
      resume: resumeCommand(entry),
      file,
    };
  } catch (error) {
    if (error instanceof NoteError) return faultPage(snapshot, error);
    throw error;
  }
}

/** By entry: the drafts and skills whose evidence it is, and the skills that it used. */
function supportedBy({ lessons, report }: Snapshot): Map<string, Link[]> {
  const links = new Map<string, Link[]>();
  for (const lesson of lessons) {
    const uses = report.skills.find(({ path }) => path === lesson.path)?.uses ?? [];
    for (const path of new Set([...lesson.runs.flatMap(entriesOfRun), ...uses.map((use) => use.path)]))
      addTo(links, path, lessonLink(lesson));
  }
  return links;
}

/** By entry: the ones before and after it in its session. A subagent's entries follow each other. */
function neighboursOf({ entries }: Snapshot): Map<string, Pick<Links, "previous" | "next">> {
  return new Map(
    [...groupBy(entries, ({ thread }) => thread).values()].flatMap((newestFirst) => {
      const links = newestFirst.map(entryLink);
      return newestFirst.map(({ path }, index) => [path, { previous: links[index + 1], next: links[index - 1] }]);
    }),
  );
}

export function entryRoutes(snapshot: Snapshot): Routes {
  const { vault, entries, strays, contents } = snapshot;
  const [supported, neighbours] = [supportedBy(snapshot), neighboursOf(snapshot)];
  const readable: Routes = [...entries.map(({ path }) => path), ...strays].map((path) => {
    const { previous, next } = neighbours.get(path) ?? {};
    const links = { supports: supported.get(path) ?? [], previous, next };
    function version(): string {
      const stats = statSync(`${vault.dir}/${path}`, { throwIfNoEntry: false });
      return shortHash(JSON.stringify([stats?.ctimeMs, stats?.size, links]), 16);
    }
    return [noteAddress(path), { version, load: () => entryPage(snapshot, path, links) }];
  });
  return readable.concat(
    contents.unreadable.map((fault) => [noteAddress(fault.path), routeOf(() => faultPage(snapshot, fault))]),
  );
}
