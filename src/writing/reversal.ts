// The changes that take a decision back, also where its files have changed since.

import { posix } from "node:path";
import { type Change, remove, write } from "../../vault-schema/change.ts";
import { isDraftNote } from "../../vault-schema/note-paths.ts";
import { ifReadable } from "../../vault-schema/user-error.ts";
import { undecided } from "../curator/changes/archive.ts";
import { takeBack } from "../curator/changes/merge-notes.ts";
import { mergeHandbooks } from "../handbook/merge.ts";
import { isHandbookPath } from "../handbook/read.ts";
import { withoutLines } from "../handbook/text.ts";
import { commitBefore, type LoggedDecision } from "../vault/decision-log.ts";
import { changedPaths, filesAt, type Write } from "../vault/revisions.ts";

type Files = Map<string, Write>;

export interface Versions {
  paths: string[];
  before: Files;
  after: Files;
  current: Files;
}

export function versionsOf(dir: string, decision: LoggedDecision): Versions {
  const base = commitBefore(dir, decision);
  const own = changedPaths(dir, `${decision.commit}^`, decision.commit);
  const paths = changedPaths(dir, base, decision.commit, [...own, ...decision.byHand]);
  const at = (commit: string): Files => new Map(filesAt(dir, commit, paths).map((file) => [file.path, file]));
  return { paths, before: at(base), after: at(decision.commit), current: at("HEAD") };
}

function isSame(a: Write | undefined, b: Write | undefined): boolean {
  return a && b ? Buffer.from(a.content).equals(Buffer.from(b.content)) : a === b;
}

/** Where a file that the decision added came from, if the decision moved it. */
function movedFrom(path: string, { paths, before, after }: Versions): string | undefined {
  const removed = paths.filter((other) => before.has(other) && !after.has(other));
  return removed.find((other) =>
    isDraftNote(path) ? isDraftNote(other) : posix.basename(other) === posix.basename(path),
  );
}

/** Lines that have come or gone since stay as they are. A handbook that the decision made or emptied had none. */
function handbookBefore(path: string, { paths, before, after, current }: Versions): Change | undefined {
  const isMoved = paths.some((other) => isHandbookPath(other) && other.startsWith("archive/"));
  const [was, decided, latest] = [before, after, current].map((files) => files.get(path)?.content.toString());
  const empty = ifReadable(() => withoutLines(was ?? decided ?? ""));
  if (isMoved || latest === undefined || empty === undefined) return undefined;
  const text = mergeHandbooks({ base: decided ?? empty, ours: latest, theirs: was ?? empty });
  return text === undefined ? undefined : write(path, text);
}

/** The changes that put `paths` back, or the path at which a later change is in the way. */
export function reverse(versions: Versions, paths: string[]): Change[] | string {
  const { before, after, current } = versions;
  const changes = new Map<string, Change>(paths.map((path) => [path, before.get(path) ?? remove(path)]));
  for (const path of paths) {
    const [decided, latest] = [after.get(path), current.get(path)];
    // A note of a decision follows its project's new name, which is no reason to keep it.
    if (isSame(latest, decided) || path.startsWith("decisions/")) continue;
    const handbook = isHandbookPath(path) && latest ? handbookBefore(path, versions) : undefined;
    if (handbook) {
      changes.set(path, handbook);
      continue;
    }
    const old = before.get(before.has(path) ? path : (movedFrom(path, versions) ?? ""));
    if (!old || !decided || !latest) return path;
    const text = ifReadable(() =>
      takeBack(path, [String(old.content), String(decided.content), String(latest.content)]),
    );
    if (text === undefined) return path;
    changes.set(old.path, { ...old, content: text });
  }
  return [...changes.values()].map((change) => {
    const isReturning = change.kind === "write" && /^drafts\//.test(change.path) && !after.has(change.path);
    if (!isReturning || !isDraftNote(change.path)) return change;
    return write(change.path, ifReadable(() => undecided(change.path, String(change.content))) ?? change.content);
  });
}
