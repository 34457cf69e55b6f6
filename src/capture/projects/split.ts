// A dev container mounts one repository after another at the same path. A folder's remote also changes when its
// repository is renamed or forked, so the work that was done under each remote decides which it was.
import { posix } from "node:path";
import { groupBy, unique } from "../../../vault-schema/tally.ts";
import { MIN_SHARED_FILES } from "./facts.ts";
import type { SessionFacts } from "./sessions.ts";

/** Fewer commands and files than this say nothing about a repository. */
const MIN_WORK = 3;
/** What it takes to file a session elsewhere than under the remote that its checkout had. */
const MIN_TO_OVERRULE = 2;

/** The remotes of one repository, and the sessions that are known to be its own. */
interface Side {
  remotes: string[];
  sessions: SessionFacts[];
  isShown: boolean;
}

function sideOf(remotes: string[], all: SessionFacts[]): Side {
  const shown = all.filter((one) => one.shown.some((remote) => remotes.includes(remote)));
  if (shown.length > 0) return { remotes, sessions: shown, isShown: true };
  const found = all.filter((one) => one.shown.length === 0 && remotes.includes(one.found ?? ""));
  // Those from before the last sign of another remote may only have been read while this checkout lay there.
  const later = found.filter(({ started }) =>
    all.every((other) => other.shown.length === 0 || other.started < started),
  );
  return { remotes, sessions: later.length > 0 ? later : found, isShown: false };
}

function itemsOf({ sessions }: Side, key: "work" | "particular" | "files"): Set<string> {
  return new Set(sessions.flatMap((session) => session[key]));
}

function inCommon(a: Side, b: Side, key: "work" | "particular" | "files"): string[] {
  const theirs = itemsOf(b, key);
  return [...itemsOf(a, key)].filter((item) => theirs.has(item));
}

function spanOf({ sessions }: Side): { from: string; to: string } {
  return { from: sessions[0]?.started ?? "", to: sessions.at(-1)?.started ?? "" };
}

/** Nobody goes back to a repository's old name. */
function takeTurns(a: Side, b: Side): boolean {
  return a.isShown === b.isShown && spanOf(a).from < spanOf(b).to && spanOf(b).from < spanOf(a).to;
}

function wasRenamed(a: Side, b: Side, all: SessionFacts[]): boolean {
  const isBetween = (before: Side, after: Side, { started }: SessionFacts): boolean =>
    before.sessions.length > 0 && spanOf(before).to <= started && started <= (spanOf(after).from || started);
  return all.some((one) => one.renamesRemote && (isBetween(a, b, one) || isBetween(b, a, one)));
}

/** It must hold for most sessions of the smaller side, since a single one may have been taken for the wrong side's. */
function isSameWork(a: Side, b: Side): boolean {
  const shared = new Set(inCommon(a, b, "particular"));
  if (shared.size < MIN_WORK && inCommon(a, b, "files").length < MIN_SHARED_FILES) return false;
  const smaller = a.sessions.length < b.sessions.length ? a : b;
  const telling = smaller.sessions.filter(({ particular }) => particular.length > 0);
  return 2 * telling.filter(({ particular }) => particular.some((item) => shared.has(item))).length >= telling.length;
}

function isOneRepository(a: Side, b: Side, folder: string, all: SessionFacts[]): boolean {
  if (all.some(({ shown }) => [a, b].every(({ remotes }) => remotes.some((one) => shown.includes(one))))) return true;
  if (wasRenamed(a, b, all)) return true;
  const bare = (path: string): string => posix.basename(path).toLowerCase().replace(/[-_.]/g, "");
  const [ours, theirs] = [a.remotes.map(bare), b.remotes.map(bare)];
  const isFork = ours.some((name) => theirs.includes(name));
  if (!isFork && takeTurns(a, b)) return false;
  // A folder that is named after a repository is its checkout, and no place where any may be mounted.
  if (!isFork && ![...ours, ...theirs].includes(bare(folder))) return isSameWork(a, b);
  return inCommon(a, b, "work").length > 0 || [a, b].some((side) => itemsOf(side, "work").size < MIN_WORK);
}

function sidesIn(folder: string, all: SessionFacts[]): Side[] {
  let sides: Side[] = [];
  for (const remote of unique(all.flatMap(({ remotes }) => remotes.map(([name]) => name))).sort()) {
    const side = sideOf([remote], all);
    const same = sides.filter((other) => isOneRepository(other, side, folder, all));
    const remotes = [remote, ...same.flatMap((other) => other.remotes)].sort();
    sides = [...sides.filter((other) => !same.includes(other)), sideOf(remotes, all)];
  }
  return sides;
}

/** By its own remote, else by the work that it shares with a side, else by its checkout, else by the nearest in time. */
function chooser(sides: Side[]): (session: SessionFacts) => Side {
  const known = sides.map((side) => ({ side, items: itemsOf(side, "particular") }));
  const holding = (remote = ""): Side | undefined => sides.find(({ remotes }) => remotes.includes(remote));
  return (session) => {
    const [shown, found] = [holding(session.shown[0]), holding(session.found)];
    if (shown) return shown;
    const distance = ({ started }: SessionFacts): number => Math.abs(Date.parse(started) - Date.parse(session.started));
    const [best] = known
      .map(({ side, items }) => ({
        side,
        points:
          session.particular.filter((item) => items.has(item)).length + (side === found ? MIN_TO_OVERRULE - 0.5 : 0),
        gap: Math.min(Number.MAX_SAFE_INTEGER, ...side.sessions.map(distance)),
      }))
      .sort((a, b) => b.points - a.points || a.gap - b.gap);
    return best?.side as Side;
  };
}

/** The parts of a session that lie in several months, or in the folders inside, are of one repository. */
function wholeSessions(parts: SessionFacts[]): SessionFacts[] {
  const inOrder = parts.toSorted(
    (a, b) => Date.parse(a.started) - Date.parse(b.started) || (a.session < b.session ? -1 : 1),
  );
  return [...groupBy(inOrder, ({ session }) => session).values()].map((own) => {
    const all = (key: "shown" | "files" | "work" | "particular"): string[] => unique(own.flatMap((part) => part[key]));
    return {
      ...(own[0] as SessionFacts),
      ...{ shown: all("shown"), files: all("files"), work: all("work"), particular: all("particular") },
      remotes: own.flatMap(({ remotes }) => remotes),
      found: own.findLast(({ found }) => found)?.found,
      renamesRemote: own.some(({ renamesRemote }) => renamesRemote),
    };
  });
}

/** From each session to the remotes of its repository. Nothing if the folder has only ever held one. */
export function splitFolder(folder: string, parts: SessionFacts[]): Map<string, string[]> | undefined {
  const sessions = wholeSessions(parts);
  const sides = sidesIn(folder, sessions);
  if (sides.length < 2) return undefined;
  const choose = chooser(sides);
  return new Map(sessions.map((one) => [one.session, choose(one).remotes]));
}
