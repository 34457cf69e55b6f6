// The parts of a draft's or skill's page that need its Markdown parsed.
import { posix } from "node:path";
import { memoize } from "es-toolkit/function";
import type { Draft, Skill } from "../../../vault-schema/contents.ts";
import { type Evidence, readEvidence } from "../../../vault-schema/evidence.ts";
import { type Note, parseNote } from "../../../vault-schema/note.ts";
import { editNote } from "../../../vault-schema/note-edit.ts";
import type { Role } from "../../../vault-schema/passages.ts";
import { groupBy } from "../../../vault-schema/tally.ts";
import { ifReadable } from "../../../vault-schema/user-error.ts";
import { compareRuns, countedSteps } from "../../curator/divergence.ts";
import { describeEffects } from "../../curator/effects.ts";
import { risksInText, risksOf } from "../../curator/risks.ts";
import { commandsIn } from "../../procedure/index.ts";
import type { LessonPage, Section } from "../page.ts";
import { gridOf, takeParts } from "./evidence.ts";
import { readSections } from "./sections.ts";
import type { Context } from "./tree.ts";

export interface LessonText {
  lesson: Draft | Skill;
  /** The text of the note that holds its evidence, if that is shown, and when each of its runs began. */
  evidence: { text: string; started: (string | undefined)[] } | undefined;
  /** Addresses, by the names and paths that its text mentions. */
  targets: [string, string][];
}

/** A reviewer reads what a draft does before when it is used. A skill stays as the agent gets it. */
const FIRST_IN_A_DRAFT: Role[] = ["line", "procedure", "pitfalls", "verification", "questions"];

function inReviewOrder(sections: Section[], { category }: Draft): Section[] {
  // A fix makes no sense without its error.
  const first = category === "error-recovery" ? ["line", "when", ...FIRST_IN_A_DRAFT] : FIRST_IN_A_DRAFT;
  const place = ({ title, role }: Section): number =>
    title === "" ? -1 : first.includes(role) ? first.indexOf(role) : first.length;
  return sections.toSorted((a, b) => place(a) - place(b));
}

function contextOf({ lesson, targets }: LessonText): Omit<Context, "source"> {
  const addresses = new Map(targets);
  const risks = groupBy(risksInText(lesson), ({ source }) => source);
  return {
    resolve: (target) =>
      addresses.get(target) ?? addresses.get(posix.join(posix.dirname(lesson.path), target.replace(/#.*/, ""))),
    risks: new Map([...risks].map(([source, same]) => [source, [...new Set(same.map(({ reason }) => reason))]])),
    commands: new Set(lesson.passages.flatMap(commandsIn)),
  };
}

/** A note's text apart from its evidence, and the evidence without its runs. What follows the runs is a person's. */
function splitEvidence(note: Note): { own: string; stated: string; found?: Evidence } {
  const evidence = readEvidence(note);
  if (!evidence) return { own: editNote(note, {}), stated: "" };
  return {
    own: `${note.source.slice(0, evidence.start)}## Notes\n${note.source.slice(evidence.end)}`,
    stated: note.source.slice(evidence.start, evidence.summaryEnd),
    found: evidence,
  };
}

function evidenceOf(
  input: LessonText,
  found: Evidence,
  stated: Section["prose"],
  noteOf: (text: string) => Note,
  original?: string,
): LessonPage["evidence"] {
  const { lesson, evidence, targets } = input;
  if (stated.length + lesson.runs.length === 0) return undefined;
  const counted = countedSteps(found, original === undefined ? undefined : ifReadable(() => noteOf(original)));
  const comparison = compareRuns(noteOf(lesson.text), lesson.runs, counted);
  return { ...takeParts(stated), ...gridOf(comparison, evidence?.started ?? [], new Map(targets)) };
}

/** `original` is its text as it was mined or promoted. */
export function expandLesson(
  input: LessonText,
  original?: string,
): Pick<LessonPage, "effects" | "risks" | "sections" | "evidence"> {
  const { lesson, evidence } = input;
  const context = contextOf(input);
  const isAsMined = lesson.kind === "draft" && !lesson.edited.text;
  // A draft holds its own evidence, and is its own original until it is edited.
  const noteOf = memoize((text: string) => parseNote(lesson.path, text));
  const split = evidence && splitEvidence(noteOf(evidence.text));
  const sections = readSections(lesson.kind === "draft" && split ? split.own : lesson.text, context)
    .filter(({ role }) => role !== "effects" || !isAsMined)
    .map((section) =>
      section.role === "effects" ? { ...section, title: "Effects, as the note states them" } : section,
    );
  const proseOf = (markdown: string): Section["prose"] => readSections(markdown, context).flatMap(({ prose }) => prose);
  return {
    effects: proseOf(describeEffects(lesson, isAsMined)),
    risks: risksOf(lesson),
    sections: lesson.kind === "draft" ? inReviewOrder(sections, lesson) : sections,
    evidence: split?.found && evidenceOf(input, split.found, proseOf(split.stated), noteOf, original),
  };
}

export function expandLine(markdown: string, input: LessonText): Section["prose"] {
  return readSections(markdown, contextOf(input)).flatMap(({ prose }) => prose);
}

export function bodyOf({ path, text }: Draft | Skill): string {
  return splitEvidence(parseNote(path, text)).own.replace(/^\s*---[\s\S]*?\n---|## Notes\n\s*$/g, "");
}
