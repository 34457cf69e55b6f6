// A known draft, brought up to date with its finding.
import { digest } from "../../../vault-schema/checksum.ts";
import type { Draft } from "../../../vault-schema/contents.ts";
import { readEvidence, runList, writeEvidence } from "../../../vault-schema/evidence.ts";
import type { EvidenceRun, Finding } from "../../../vault-schema/finding.ts";
import { ledgerId } from "../../../vault-schema/ledger-entry.ts";
import { serialize } from "../../../vault-schema/markdown.ts";
import { writeMinedDraft } from "../../../vault-schema/mined-draft.ts";
import { type Note, parseNote } from "../../../vault-schema/note.ts";
import { editNote, insertion, type Splice } from "../../../vault-schema/note-edit.ts";
import { timestamp } from "../../../vault-schema/time.ts";

/**
 * Runs `findChange`, unless it has found none before for the same finding, note and `question`. Writing each note's
 * Markdown only to find it the same would be a large part of a small scan.
 */
export type UnlessCurrent = <T>(
  finding: Finding,
  note: Pick<Draft, "path" | "text">,
  question: string,
  findChange: () => T,
) => T | false;

export function ifChanged(note: Draft, text: string): string | false {
  return text !== note.text && text;
}

function newRuns(finding: Finding, draft: Draft): EvidenceRun[] {
  const known = new Set(draft.runs.map(({ path }) => ledgerId(path)));
  return finding.runs.filter(({ path }) => !known.has(ledgerId(path)));
}

/** Evidence that a person has written in only gains runs. Where they removed the section, it stays away. */
function evidenceSplices(finding: Finding, draft: Draft, note: Note, text: string): Splice[] {
  const evidence = readEvidence(note);
  if (!evidence) return [];
  if (!draft.edited.evidence) return [{ start: evidence.start, end: evidence.end, text }];
  const runs = finding.occurrences > draft.occurrences ? newRuns(finding, draft) : [];
  if (runs.length === 0) return [];
  // Their numbers would stand for other steps than those that the note counts.
  const isCountedAlike = String(evidence.countedSteps) === String(finding.countedSteps ?? []);
  const added = isCountedAlike ? runs : runs.map(({ path, label }) => ({ path, label, steps: [] }));
  return [insertion(evidence.runsStart, serialize([runList(draft.path, added)]))];
}

function updateCounters(finding: Finding, draft: Draft, updatedAt: string | undefined): string {
  const note = parseNote(draft.path, draft.text);
  const evidence = writeEvidence(draft.path, finding.evidence, finding.runs, finding.countedSteps);
  const [textSum] = String(note.data.checksum).split("-");
  const fields = {
    ...(finding.occurrences !== draft.occurrences && { occurrences: finding.occurrences }),
    ...(updatedAt !== draft.updatedAt && { updated_at: updatedAt }),
    ...(!draft.edited.evidence && { checksum: `${textSum}-${digest(evidence)}` }),
    ...(!draft.edited.confidence && { confidence: finding.confidence, mined_confidence: finding.confidence }),
  };
  // Dropping `mined_confidence` keeps a typed confidence marked as the person's, even if a later scan mines the same figure.
  const typed = draft.edited.confidence && finding.confidence !== Number(note.data.mined_confidence);
  const changed = { ...fields, ...(typed && { mined_confidence: undefined }) };
  return editNote(note, changed, evidenceSplices(finding, draft, note, evidence));
}

/** A held draft is in a person's hands, whether or not they have typed in it. */
export function isUntouched({ edited, hold }: Draft): boolean {
  return !edited.text && !edited.evidence && !edited.confidence && !hold;
}

function updatedAtOf(finding: Finding, draft: Draft, now: number): string | undefined {
  const hasNews =
    finding.occurrences > draft.occurrences || (!draft.edited.evidence && newRuns(finding, draft).length > 0);
  return hasNews ? timestamp(now) : draft.updatedAt;
}

/** Only its counters and its evidence change. */
export function withEvidenceOf(finding: Finding, draft: Draft, now: number): string {
  return updateCounters(finding, draft, updatedAtOf(finding, draft, now));
}

/** An untouched draft is written anew. An edited one keeps its words. */
export function refreshedText(finding: Finding, draft: Draft, related: string[], now: number): string {
  if (!isUntouched(draft)) return withEvidenceOf(finding, draft, now);
  const updatedAt = updatedAtOf(finding, draft, now);
  const { id, name, queuedAt, generatedAt = timestamp(now) } = draft;
  const text = writeMinedDraft(finding, { id, name, generatedAt, updatedAt, queuedAt }, related);
  return digest(text) === digest(draft.text.replace(/^\ufeff/, "")) ? draft.text : text;
}
