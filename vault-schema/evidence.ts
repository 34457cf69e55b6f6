// The Evidence section: what a draft rests on, ending in one line per run that links to the ledger.
//
//   Steps counted: 1 `make check`, 2 `git push`.
//
//   Seen in:
//
//   - [2026-12-30 Send it](../ledger/…): steps 1, 2 (at 7; [another entry](../ledger/…) at 1)
//
// It names the steps that its numbers stand for, so it stays true when the procedure above it is edited.
import type { List, RootContent } from "mdast";
import type { EvidenceRun, StepPlace } from "./finding.ts";
import { linkBetween } from "./layout.ts";
import { code, link, list, type Phrase, paragraph, section, serialize } from "./markdown.ts";
import { findSection, type Note } from "./note.ts";

const RUN_LINE = /^[-*+] +\[((?:\\.|[^\\\]\n])*)\]\((?:\.\.\/)+(ledger\/[^)\s]+)\)(?:: steps? ([\d, ]+))?(.*)$/gm;
/** The positions in one entry. Without a link, it is the run's own. */
const PLACES = /(?:^\(|; )(?:\[[^\]]*\]\((?:\.\.\/)+([^)\s]+)\) )?at ([\d, ]+)/g;

const HEADING = "\n## Evidence\n";
const COUNTED = "Steps counted:";
const SEEN = "Seen in:";
const BEFORE_RUNS = new RegExp(`(?:^${COUNTED}(.*)\\s*)?(?:^${SEEN}\\s*)?(?![^])`, "m");
const CODE_SPAN = /(`+)(.*?[^`])\1(?!`)/g;
const CONFIDENCE = /^Confidence \d+: (?:[a-z ]+ \d+\/\d+[,.] ?)+(?:less (\d+)\. ?)?/m;

/** The sentence with which a mined note's evidence begins: "Confidence 71: support 20/30, news 30/30, less 9." */
export interface ConfidenceSum {
  sentence: string;
  parts: { name: string; points: number; of: number }[];
  /** The points that doubts take off. */
  deducted: number;
}

export interface Evidence {
  /** From the heading to the end of the last run. What a person adds after that is their own text. */
  start: number;
  end: number;
  /** Where the words end, and what leads up to the runs begins. */
  summaryEnd: number;
  /** Where the first run's line starts. */
  runsStart: number;
  runs: EvidenceRun[];
  /** Empty where the note does not name them. */
  countedSteps: string[];
}

function placePhrases(notePath: string, { path, places = [] }: EvidenceRun): Phrase[] {
  if (places.length === 0) return [];
  const phrases = places.flatMap((place, index): Phrase[] => {
    if (place.path === places[index - 1]?.path) return [`, ${place.position}`];
    const entry = place.path === path ? [] : [link(linkBetween(notePath, place.path), "another entry"), " "];
    return [index === 0 ? " (" : "; ", ...entry, `at ${place.position}`];
  });
  return [...phrases, ")"];
}

export function runList(notePath: string, runs: EvidenceRun[]): List {
  return list(
    runs.map((run) => {
      const { path, label, steps } = run;
      const taken = steps.length > 0 ? [`: step${steps.length > 1 ? "s" : ""} ${steps.join(", ")}`] : [];
      return paragraph(link(linkBetween(notePath, path), label), ...taken, ...placePhrases(notePath, run));
    }),
  );
}

export function writeEvidence(
  notePath: string,
  summary: RootContent[],
  runs: EvidenceRun[],
  countedSteps: string[] = [],
): string {
  const numbered = countedSteps.flatMap((text, index) => [`${index > 0 ? "," : ""} ${index + 1} `, code(text)]);
  const counted = numbered.length > 0 ? [paragraph(COUNTED, ...numbered, ".")] : [];
  // The line between them keeps a summary that ends in a list apart from the runs.
  const seen = runs.length > 0 ? [...counted, paragraph(SEEN), runList(notePath, runs)] : [];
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

function numbersIn(text: string): number[] {
  return (text.match(/\d+/g) ?? []).map(Number);
}

function readRun([, label = "", path = "", taken = "", rest = ""]: RegExpExecArray): EvidenceRun {
  const steps = numbersIn(taken);
  const places = [...rest.matchAll(PLACES)].flatMap(([, entry = path, positions = ""]) =>
    numbersIn(positions).map((position): StepPlace => ({ path: entry, position })),
  );
  return {
    path,
    label: label.replace(/\\([!-/:-@[-`{-~])/g, "$1"),
    steps,
    // Where a person has changed the numbers, nothing tells which place is whose.
    ...(places.length > 0 && places.length === steps.length && { places }),
  };
}

export function readEvidence(note: Note): Evidence | undefined {
  const found = findSection(note, "Evidence");
  if (!found) return undefined;
  const lines = [...note.source.slice(found.start, found.end).matchAll(RUN_LINE)];
  const [first, last] = [lines[0], lines.at(-1)];
  const end = last ? Math.min(found.start + last.index + last[0].length + 1, found.end) : found.end;
  const runsStart = first ? found.start + first.index : end;
  const lead = BEFORE_RUNS.exec(note.source.slice(found.start, runsStart));
  return {
    start: found.start,
    end,
    summaryEnd: found.start + (lead?.index ?? 0),
    runsStart,
    runs: lines.map(readRun),
    countedSteps: [...(lead?.[1] ?? "").matchAll(CODE_SPAN)].map(([, , text = ""]) => text.trim()),
  };
}

export function readConfidenceSum(text: string): ConfidenceSum | undefined {
  const [sentence, deducted = 0] = CONFIDENCE.exec(text) ?? [];
  if (!sentence) return undefined;
  const parts = [...sentence.matchAll(/([a-z][a-z ]*) (\d+)\/(\d+)/g)].map(([, name = "", points, of]) => ({
    name,
    points: Number(points),
    of: Number(of),
  }));
  return { sentence, parts, deducted: Number(deducted) };
}

const DOUBTS_BEGIN = "It is not ready, since ";
const FIRST_DOUBT = new RegExp(`^Confidence .*${DOUBTS_BEGIN}([\\w ,:/-]{1,80}?)(?:, and |\\.$)`, "m");

/** The sentence of Evidence that says what holds a draft's confidence down. */
export function writeDoubts(doubts: string[]): string {
  return `${DOUBTS_BEGIN}${doubts.join(", and ")}.`;
}

/** The first of them, to be shown. */
export function firstDoubtIn(draft: string): string | undefined {
  return FIRST_DOUBT.exec(draft)?.[1];
}
