// The steps that are no plain command line: MCP calls, sentences, and code that reads like something else.
import type { Lesson, LessonRisk } from "../../vault-schema/contents.ts";
import { type Passage, withRole } from "../../vault-schema/passages.ts";
import { assessMcpCall, assessRisk, changesData, harmOfSentence, isOpaque } from "../steps/index.ts";
import { commandsIn } from "./commands.ts";

const MCP_NAME = /\bmcp__[\w.-]+__[\w.-]*\w/g;
const WINDOWS_SHELLS = /^(?:powershell|pwsh|ps1?|cmd|bat|batch)$/i;
const WARNS_AGAINST = /^\W*(?:never|do not|don't|avoid)\b/i;

export function mcpRisks({ markdown, prose, code }: Passage): LessonRisk[] {
  const named = /\bMCP\b/.test(prose)
    ? code.map(({ text }) => text).filter((text) => /^[\w.:-]+\/[\w.:-]+$/.test(text))
    : [];
  const calls = new Set([...named, ...(markdown.replaceAll("\\_", "_").match(MCP_NAME) ?? [])]);
  return [...calls].flatMap((source) => assessMcpCall(source).map(({ reason }) => ({ source, reason })));
}

/** Blocks in a language that the shell's parser only half reads. */
export function blockRisks({ code }: Passage): LessonRisk[] {
  return code.flatMap(({ text: source, lang = "" }) => {
    if (/sql$/i.test(lang)) return changesData(source) ? [{ source, reason: "drops or overwrites data" }] : [];
    return WINDOWS_SHELLS.test(lang) ? assessRisk(source).map(({ reason }) => ({ source, reason })) : [];
  });
}

/** A step of a procedure in which no command was recognised: its code may be one all the same, and its words may ask for harm. */
export function wordRisks(passage: Passage): LessonRisk[] {
  const { role, prose, code } = passage;
  if (role !== "procedure" || commandsIn(passage).length > 0 || WARNS_AGAINST.test(prose)) return [];
  const last = code.at(-1);
  if (last && last.lang === undefined && /(?:\b[Rr]un|:)\s*$|^Run /.test(prose.trim()) && !/\bMCP\b/.test(prose))
    return assessRisk(last.text).map(({ reason }) => ({ source: last.text, reason }));
  const harm = harmOfSentence(prose);
  return harm ? [{ source: prose.trim(), reason: harm.reason }] : [];
}

/** What a script does is not in its name alone: the request that it serves tells too. */
export function purposeRisks(
  lesson: Pick<Lesson, "passages"> & Partial<Pick<Lesson, "title" | "description">>,
): LessonRisk[] {
  const steps = withRole(lesson, "procedure", "other");
  const source = steps.flatMap(commandsIn).find(isOpaque);
  if (source === undefined) return [];
  const said = [lesson.title, lesson.description, ...[...withRole(lesson, "when"), ...steps].map(({ prose }) => prose)];
  const harm = said
    .map((text = "") => (WARNS_AGAINST.test(text) ? undefined : harmOfSentence(text.replace(/`[^`]*`/g, ""))))
    .find(Boolean);
  return harm ? [{ source, reason: `is run for a purpose that ${harm.reason}` }] : [];
}
