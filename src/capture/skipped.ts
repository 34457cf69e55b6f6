import { memoized } from "../../vault-schema/memo.ts";
import type { SkipReason } from "../hosts/reading/reader.ts";
import { redact } from "../redact/index.ts";
import { counted } from "../text/wording.ts";

/** What a scan passed over, and how each is put to the person. */
const WORDING: Record<SkipReason, [one: string, many: string]> = {
  brokenLines: ["broken line", "broken lines"],
  unknownLines: ["line of an unknown type", "lines of an unknown type"],
  unknownTools: ["call of an unknown tool", "calls of unknown tools"],
  overlongLines: ["line over 16 MB or 2 million values", "lines over 16 MB or 2 million values"],
  emptyFiles: ["empty file", "empty files"],
  unreadableFiles: ["unreadable file", "unreadable files"],
  oversizeFiles: ["JSON file over 64 MB or 2 million values", "JSON files over 64 MB or 2 million values"],
  closedDatabases: [
    "OpenCode database (reading it takes Node 22.13, or `sqlite3` or `opencode` on PATH)",
    "OpenCode databases (reading them takes Node 22.13, or `sqlite3` on PATH)",
  ],
  otherFiles: ["file that is no transcript in a known format", "files that are no transcripts in a known format"],
  unknownHosts: ["history of an agent that is not read", "histories of agents that are not read"],
};

export interface Skipped extends Partial<Record<SkipReason, number>> {
  /** The tools, line types, files and folders: sorted, and only the first few. */
  names?: Partial<Record<SkipReason, string[]>>;
}

const REASONS = Object.keys(WORDING) as SkipReason[];
const MAX_NAMES = 20;
const NAMES_SHOWN = 5;
const LONGEST_NAME = 60;

/** A name comes from a transcript, and goes to a terminal and perhaps to an agent. So it is cut to one plain word. */
const inert = memoized((name): string => {
  const [word = ""] = redact(name.slice(0, 1000)).match(/[\p{L}\p{M}\p{N}_$~*…./:-]+/u) ?? [];
  const kept = [...word].slice(0, LONGEST_NAME).join("");
  return kept === name ? kept : `${kept}…`;
});

export function skippedOne(reason: SkipReason, name?: unknown): Skipped {
  const word = typeof name === "string" && name !== "" && inert(name);
  return word ? { [reason]: 1, names: { [reason]: [word] } } : { [reason]: 1 };
}

/** The hidden folder in which a file lies tells whose it is. */
export function skippedFile(reason: SkipReason, path: string): Skipped {
  const parts = path.replaceAll(" ", "_").split(/[\\/]/);
  const name = parts.pop() ?? "";
  const owner = parts.findLast((part) => part.startsWith("."));
  const short = name.length > 40 ? `${name.slice(0, 16)}…${name.slice(-20)}` : name;
  return skippedOne(reason, owner ? `${owner}/…/${short}` : short);
}

/** For the cache. A file's name may be that of a person or a project, so only its format is left. */
export function withoutFileNames({ names, ...counts }: Skipped): Skipped {
  const formatOf = (name: string): string => name.replace(/[^/]*?((?:\.\w{1,7}){0,2})$/, "*$1");
  const kept = Object.entries(names ?? {}).map(([reason, list]) => [
    reason,
    /(?:Files|Databases)$/.test(reason) ? list.map(formatOf) : list,
  ]);
  return names ? { ...counts, names: Object.fromEntries(kept) } : counts;
}

export function addSkipped(total: Skipped, more: Skipped): Skipped {
  for (const reason of REASONS) {
    if (more[reason]) total[reason] = (total[reason] ?? 0) + more[reason];
    if (!more.names?.[reason]) continue;
    const names = new Set([...(total.names?.[reason] ?? []), ...more.names[reason]]);
    total.names = { ...total.names, [reason]: [...names].sort().slice(0, MAX_NAMES) };
  }
  return total;
}

/** Such as "1 broken line, 2 calls of unknown tools (Deploy, Teleport)". Empty when nothing was skipped. */
export function describeSkipped(skipped: Skipped): string {
  const parts = REASONS.filter((reason) => skipped[reason]).map((reason) => {
    const names = skipped.names?.[reason] ?? [];
    const shown = names.length > NAMES_SHOWN ? [...names.slice(0, NAMES_SHOWN), "and more"] : names;
    return counted(skipped[reason] ?? 0, ...WORDING[reason]) + (names.length > 0 ? ` (${shown.join(", ")})` : "");
  });
  return parts.join(", ");
}
