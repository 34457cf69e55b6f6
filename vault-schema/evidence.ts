// The Evidence section: what a draft rests on, ending in one line per run that links to the ledger.
import type { List, RootContent } from "mdast";
import type { EvidenceRun } from "./finding.ts";
import { linkBetween } from "./layout.ts";
import { link, list, paragraph, section, serialize } from "./markdown.ts";
import { findSection, type Note } from "./note.ts";

const RUN_LINE = /^[-*+] +\[((?:\\.|[^\\\]\n])*)\]\((?:\.\.\/)+(ledger\/[^)\s]+)\)(?:: steps? ([\d, ]+))?.*$/gm;

const HEADING = "\n## Evidence\n";

export interface Evidence {
  /** From the heading to the end of the last run. What a person adds after that is their own text. */
  start: number;
  end: number;
  /** Where the first run's line starts. */
  runsStart: number;
  runs: EvidenceRun[];
}

export function runList(notePath: string, runs: EvidenceRun[]): List {
  return list(
    runs.map(({ path, label, steps }) => {
      const taken = steps.length > 0 ? [`: step${steps.length > 1 ? "s" : ""} ${steps.join(", ")}`] : [];
      return paragraph(link(linkBetween(notePath, path), label), ...taken);
    }),
  );
}

export function writeEvidence(notePath: string, summary: RootContent[], runs: EvidenceRun[]): string {
  // The line between them keeps a summary that ends in a list apart from the runs.
  const seen = runs.length > 0 ? [paragraph("Seen in:"), runList(notePath, runs)] : [];
  return serialize(section("Evidence", ...summary, ...seen));
}

/** Evidence that ends a note is read line by line, and is half of a draft. This leaves only its heading. */
export function withoutEvidence(source: string): string {
  const start = source.lastIndexOf(HEADING) + HEADING.length;
  const rest = source.slice(start);
  const lastLine = rest.slice(rest.lastIndexOf("\n", rest.length - 2) + 1);
  const isLast = start >= HEADING.length && lastLine.search(RUN_LINE) === 0 && !/^ *(?:#|-+\s*$)/m.test(rest);
  return isLast ? source.slice(0, start) : source;
}

export function readEvidence(note: Note): Evidence | undefined {
  const found = findSection(note, "Evidence");
  if (!found) return undefined;
  const lines = [...note.source.slice(found.start, found.end).matchAll(RUN_LINE)];
  const [first, last] = [lines[0], lines.at(-1)];
  const end = last ? Math.min(found.start + last.index + last[0].length + 1, found.end) : found.end;
  return {
    start: found.start,
    end,
    runsStart: first ? found.start + first.index : end,
    runs: lines.map(([, label = "", path = "", steps = ""]) => ({
      path,
      label: label.replace(/\\([!-/:-@[-`{-~])/g, "$1"),
      steps: (steps.match(/\d+/g) ?? []).map(Number),
    })),
  };
}
