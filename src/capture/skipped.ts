import type { SkipReason } from "../hosts/reading/reader.ts";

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
  otherFiles: ["file that is no transcript", "files that are no transcripts"],
};

export type Skipped = Partial<Record<SkipReason, number>>;

const REASONS = Object.keys(WORDING) as SkipReason[];

export function addSkipped(total: Skipped, more: Skipped): void {
  for (const reason of REASONS) {
    if (more[reason]) total[reason] = (total[reason] ?? 0) + more[reason];
  }
}

/** Such as "1 broken line, 2 empty files". Empty when nothing was skipped. */
export function describeSkipped(skipped: Skipped): string {
  return REASONS.filter((reason) => skipped[reason])
    .map((reason) => `${skipped[reason]} ${WORDING[reason][skipped[reason] === 1 ? 0 : 1]}`)
    .join(", ");
}
