// A session's ledger entries as the text that its reviewer reads.

import type { LedgerEntry, LedgerStep } from "../../../vault-schema/episode.ts";
import { ledgerSteps } from "../../../vault-schema/episode.ts";
import { writeStep } from "../../../vault-schema/ledger-step.ts";
import { sumBy } from "../../../vault-schema/tally.ts";
import { cleaned } from "../../redact/agent-text.ts";

const MIN_EDITS = 24;
const MIN_FILES = 8;

function isEdit({ kind }: LedgerStep): boolean {
  return kind === "edit" || kind === "write";
}

export function isWorthReview(entries: LedgerEntry[]): boolean {
  const edits = entries.flatMap(ledgerSteps).filter((step) => isEdit(step) && step.outcome !== "refused");
  return edits.length >= MIN_EDITS && new Set(edits.map(({ text }) => text)).size >= MIN_FILES;
}

export interface Excerpt {
  entry: LedgerEntry;
  text: string;
}

function excerptOf(entry: LedgerEntry): Excerpt {
  const turns = entry.turns.flatMap(({ prompt, steps }) => {
    const told = steps.filter((step, index) => !isEdit(step) || step.text !== steps[index - 1]?.text);
    return [
      ...(prompt ? [`${entry.subagent ? "A subagent was told" : "The user"}: ${prompt}`] : []),
      ...told.map(writeStep),
    ];
  });
  const words = [...entry.highlights.map(({ text }) => text), entry.answer].filter(Boolean);
  return { entry, text: cleaned([...turns, ...words.map((text) => `The agent: ${text}`)].join("\n")) };
}

/** Whole lines from both ends: how a task began, and how it was solved. */
function cut(text: string, bytes: number): string {
  const whole = Buffer.from(text);
  if (whole.length <= bytes) return text;
  const half = Math.floor((bytes - 8) / 2);
  const [start, end] = [whole.toString("utf8", 0, half), whole.toString("utf8", whole.length - half)];
  return `${start.replace(/\n?[^\n]*$/, "")}\n[…]\n${end.replace(/^[^\n]*\n?/, "")}`;
}

function failuresIn({ entry }: Excerpt): number {
  return ledgerSteps(entry).filter(({ outcome }) => outcome === "failed").length;
}

/** In order, and within `bytes` with two more for each. Tasks in which most went wrong get their room first. */
export function digestOf(entries: LedgerEntry[], bytes: number): Excerpt[] {
  const whole = entries.map(excerptOf);
  const fits = sumBy(whole, ({ text }) => Buffer.byteLength(text) + 2) <= bytes;
  const most = fits ? bytes : Math.floor(bytes / Math.min(entries.length, 6)) - 2;
  const kept = new Map<LedgerEntry, string>();
  let room = bytes;
  for (const excerpt of whole.toSorted((a, b) => failuresIn(b) - failuresIn(a))) {
    const text = cut(excerpt.text, most);
    const size = Buffer.byteLength(text) + 2;
    if (size > room) continue;
    kept.set(excerpt.entry, text);
    room -= size;
  }
  return entries.filter((entry) => kept.has(entry)).map((entry) => ({ entry, text: kept.get(entry) ?? "" }));
}
