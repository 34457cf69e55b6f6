// An episode as a Markdown note and back, exactly. The project is only the folder in which the note lies.
import type { Episode, Highlight, LedgerStep, Turn } from "./episode.ts";
import { readEpisodeFields, writeEpisodeFields } from "./ledger-fields.ts";
import { readStep, writeStep } from "./ledger-step.ts";
import { readNote } from "./ledger-step-notes.ts";
import { readCodes, readProse, readQuote, writeCode, writeProse, writeQuote } from "./ledger-text.ts";
import { latinSlug } from "./names.ts";
import { shortHash } from "./short-hash.ts";
import { NoteError } from "./user-error.ts";

const MAX_SLUG_LENGTH = 48;
const ENTRY_PATH = /^ledger\/([^/]+)\/[^/]+\/[^/]*-([0-9a-f]{12})\.md$/;
const CHECKSUM = /\nchecksum: "(\w+)"/;
const STEP_NOTE = /^\s+[-*] +/;

const FIRST_TURN = "## Asked";
const UNASKED_TURN = "## Work";
const LATER_TURN = "## Then";
const REQUEST = "### To remember";
const ANSWER = "## Answer";
const HIGHLIGHTS: Record<Highlight["kind"], string> = {
  insight: "## ★ Insight",
  "skill-candidate": "## ★ Skill candidate",
};

export function ledgerPath(project: string, episode: Pick<Episode, "id" | "started" | "title">): string {
  const date = episode.started.slice(0, 10);
  const slug = latinSlug(episode.title, MAX_SLUG_LENGTH) || "episode";
  return `ledger/${project}/${date.slice(0, 7)}/${date}-${slug}-${episode.id}.md`;
}

/** Undefined for a path that is no ledger entry's. */
export function ledgerId(path: string): string | undefined {
  return ENTRY_PATH.exec(path)?.[2];
}

export function ledgerProject(path: string): string | undefined {
  return ENTRY_PATH.exec(path)?.[1];
}

function distinctTexts(episode: Episode, kinds: LedgerStep["kind"][]): string[] {
  const steps = episode.turns.flatMap((turn) => turn.steps);
  return [
    ...new Set(steps.filter((step) => step.outcome === "ok" && kinds.includes(step.kind)).map((step) => step.text)),
  ];
}

export function filesTouched(episode: Episode): string[] {
  return distinctTexts(episode, ["edit", "write"]);
}

/** Those that the agent loaded, and those that the person invoked. */
function skillsUsed(episode: Episode): string[] {
  return [...new Set([...episode.turns.flatMap((turn) => turn.command ?? []), ...distinctTexts(episode, ["skill"])])];
}

function turnBlocks(turn: Turn, index: number): string[] {
  const opening = turn.prompt === "" && turn.command === undefined ? UNASKED_TURN : FIRST_TURN;
  const blocks = [index === 0 ? opening : LATER_TURN];
  if (turn.command !== undefined) blocks.push(`Invoked ${writeCode(`/${turn.command}`)}`);
  if (turn.prompt !== "") blocks.push(writeQuote(turn.prompt));
  if (turn.steps.length > 0) blocks.push(turn.steps.map(writeStep).join("\n"));
  if (turn.request !== undefined) blocks.push(REQUEST, writeQuote(turn.request));
  return blocks;
}

/** For the reader alone: all of it follows from the rest of the note. */
function detailLines(episode: Episode, resume: string | undefined): string[] {
  const details: [string, string[]][] = [
    ["Files touched", filesTouched(episode)],
    ["Skills used", skillsUsed(episode)],
    ["Resume with", resume ? [resume] : []],
  ];
  const lines = details
    .filter(([, values]) => values.length > 0)
    .map(([label, values]) => `- ${label}: ${values.map(writeCode).join(", ")}`);
  return episode.finished ? lines : ["- Unfinished: it ends before a result.", ...lines];
}

/** `resume` is the command that takes up its session again. */
export function writeEpisode(episode: Episode, resume?: string): string {
  const blocks = [`# ${writeProse(episode.title)}`.trimEnd(), ...episode.turns.flatMap(turnBlocks)];
  if (episode.answer !== "") blocks.push(ANSWER, writeQuote(episode.answer));
  for (const { kind, text } of episode.highlights) blocks.push(HIGHLIGHTS[kind], writeQuote(text));
  const details = detailLines(episode, resume);
  if (details.length > 0) blocks.push("## Details", details.join("\n"));
  const text = `${writeEpisodeFields(episode)}${blocks.join("\n\n")}\n`;
  return text.replace("\n---\n", `\nchecksum: "${shortHash(text, 8)}"\n---\n`);
}

/** Whether the text differs from what was written, line ends aside. */
export function isEditedEntry(text: string): boolean {
  const plain = text.replaceAll("\r\n", "\n");
  return CHECKSUM.exec(plain)?.[1] !== shortHash(plain.replace(CHECKSUM, ""), 8);
}

interface Section {
  heading: string;
  lines: string[];
}

function splitSections(lines: string[]): Section[] {
  const sections: Section[] = [];
  for (const line of lines) {
    if (/^#{1,6}(?:\s|$)/.test(line)) sections.push({ heading: line.replace(/\s/, " "), lines: [] });
    else if (line !== "") sections.at(-1)?.lines.push(line);
  }
  return sections;
}

function quoteIn(lines: string[]): string {
  return readQuote(lines.filter((line) => line.startsWith(">")));
}

function readTurn(lines: string[]): Turn {
  const turn: Turn = { prompt: quoteIn(lines), steps: [] };
  for (const line of lines) {
    const last = turn.steps.at(-1);
    if (line.startsWith("Invoked `")) turn.command = readCodes(line).codes[0]?.slice(1);
    else if (last && STEP_NOTE.test(line)) Object.assign(last, readNote(line.replace(STEP_NOTE, ""), last));
    else if (/^\d/.test(line)) {
      const step = readStep(line);
      if (step) turn.steps.push(step);
    }
  }
  return turn;
}

/** Notes that a person added between the lines are passed over. Throws a NoteError. */
export function parseEpisode(path: string, text: string): Episode {
  const lines = text
    .trimStart()
    .split(/\r\n?|\n/)
    .map((line) => line.trimEnd());
  const fieldsEnd = lines.indexOf("---", 1);
  if (lines[0] !== "---" || fieldsEnd < 0) {
    throw new NoteError(path, 1, "a ledger entry begins with fields between two lines of ---; restore it from git");
  }
  const conflict = lines.findIndex((line) => line.startsWith("<<<<<<< "));
  if (conflict >= 0) throw new NoteError(path, conflict + 1, "a merge conflict is still marked here; keep one side");

  const fields = readEpisodeFields(path, lines.slice(1, fieldsEnd));
  const episode: Episode = { ...fields, title: "", turns: [], answer: "", highlights: [] };
  for (const { heading, lines: body } of splitSections(lines.slice(fieldsEnd + 1))) {
    const turn = episode.turns.at(-1);
    if (heading.startsWith("# ")) episode.title ||= readProse(heading.slice(2));
    else if ([FIRST_TURN, UNASKED_TURN, LATER_TURN].includes(heading)) episode.turns.push(readTurn(body));
    else if (heading === REQUEST && turn) turn.request = quoteIn(body);
    else if (heading === ANSWER) episode.answer = quoteIn(body);
    else if (heading === HIGHLIGHTS.insight) episode.highlights.push({ kind: "insight", text: quoteIn(body) });
    else if (heading === HIGHLIGHTS["skill-candidate"]) {
      episode.highlights.push({ kind: "skill-candidate", text: quoteIn(body) });
    }
  }
  return episode;
}
