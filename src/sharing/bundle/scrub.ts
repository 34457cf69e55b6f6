// The skill travels and its provenance stays: the last pass over every text that leaves.

import { homedir } from "node:os";
import { diffArrays } from "diff";
import { readEvidence } from "../../../vault-schema/evidence.ts";
import { SKILL_FILE } from "../../../vault-schema/layout.ts";
import { parseNote } from "../../../vault-schema/note.ts";
import { cut, editNote } from "../../../vault-schema/note-edit.ts";
import { cleaned } from "../../redact/agent-text.ts";
import { shortenPaths } from "../../redact/index.ts";
import { isRecord } from "../../text/asides.ts";

export interface Provenance {
  /** Whether a line is as it came with an import, so that its example addresses and keys are its author's. */
  wasImported: (line: string) => boolean;
  isSession: (id: string) => boolean;
  isSkill: (name: string) => boolean;
}

export interface Scrubbed {
  text: string;
  /** The lines that read otherwise now, from 1. */
  changed: { line: number; text: string }[];
}

const SESSION_SHAPE = /\b(?:[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}|ses_\w{20,}|[0-9a-f]{8})\b/g;
/** The label of a link to a ledger entry is what the person asked, and so is the entry's name. */
const LINK_OR_PATH =
  /\[(?:\\.|[^\\\]\n])*\]\(<?([^)\s>#]+)[^)\n]*\)|(?<![^\s`"'(<])[^\s`"'(<]*\d{4}-\d\d-\d\d-[^\s/`]*[0-9a-f]{12}(?:\.md)?/g;
/** In a home folder, where it is no part of a project's own source. */
const CLIENT_FOLDER =
  /(?<=(?:~|\$HOME)\/(?:[\w.-]+\/){0,4}(?:[Cc]lients?|[Cc]ustomers?)\/)[\p{L}\p{N}][\p{L}\p{N}_.-]*(?:(?:\\? \p{Lu}\p{L}*)+(?=\/))?(?<!\.)/gu;
/** How a draft that was made from one episode quotes its prompt. */
const QUOTED_PROMPT = /(?<=when asked for )work like \\?"[^"\n]*"/g;

function withoutQuotedPrompt(text: string): string {
  return text.replace(QUOTED_PROMPT, "this kind of work");
}

export function namesHome(text: string | Buffer): boolean {
  const home = homedir();
  return home.length > 1 && ["/", "\\"].some((separator) => text.includes(home + separator));
}

/** A draft that was moved among the skills by hand may still have its runs. */
export function withoutEvidence(text: string): string {
  if (!text.includes("/ledger/")) return text;
  const note = parseNote(SKILL_FILE, text);
  const evidence = readEvidence(note);
  return evidence?.runs.length ? editNote(note, {}, [cut(evidence)]) : text;
}

function ownHomeShortened(line: string): string {
  const isNamed = namesHome(`${line.replace(/[\s"'`]/g, "/")}/`) || namesHome(line);
  return isNamed ? shortenPaths(line, { home: homedir(), command: true }) : line;
}

function fullyCleaned(lines: string[], { isSession }: Provenance): string[] {
  return withoutQuotedPrompt(cleaned(lines.join("\n")))
    .replace(LINK_OR_PATH, (whole, target) => (isRecord(target ?? whole) ? "<redacted:episode>" : whole))
    .replace(CLIENT_FOLDER, "<redacted:client>")
    .replace(SESSION_SHAPE, (id) => (isSession(id) ? "<redacted:session>" : id))
    .split("\n");
}

/** Every other line keeps its bytes and its line end. */
export function scrub(text: string, provenance: Provenance): Scrubbed {
  const saved = text.split(/(?<=\n)/);
  const before = saved.map((line) => line.replace(/\r?\n$/, ""));
  const isOwn = before.map((line) => line.trim() !== "" && !provenance.wasImported(line));
  // The redactor reads the lines together, since a private key or a continued command spans several.
  const own = before.map((line, index) => (isOwn[index] ? line : ""));
  const redacted = fullyCleaned(own, provenance);
  const after: (string | undefined)[] = redacted.length === own.length ? redacted : realigned(own, redacted);
  const result: Scrubbed = { text: "", changed: [] };
  for (const [index, line] of before.entries()) {
    const now = isOwn[index] || after[index] ? after[index] : ownHomeShortened(line);
    if (now === undefined) continue;
    if (now !== line) result.changed.push({ line: index + 1, text: now });
    result.text += now + saved[index]?.slice(line.length);
  }
  return result;
}

/** What each line of `before` has become, where a redaction has joined or split some. */
function realigned(before: string[], after: string[]): (string | undefined)[] {
  const lines: (string | undefined)[] = [];
  let [hunk, pending]: [number | undefined, string[]] = [undefined, []];
  for (const { added, removed, value } of [...diffArrays(before, after), { added: false, removed: false, value: [] }]) {
    if (added) pending.push(...value);
    else if (removed) hunk = lines.push(...value.map(() => undefined)) - value.length;
    else {
      const at = hunk ?? Math.max(lines.length - 1, 0);
      if (pending.length > 0) lines[at] = [lines[at] ?? [], pending].flat().join("\n");
      [hunk, pending] = [undefined, []];
      lines.push(...value);
    }
  }
  return lines;
}
