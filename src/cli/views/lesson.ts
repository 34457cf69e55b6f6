import type { Draft, Skill } from "../../../vault-schema/contents.ts";
import { nameForHosts } from "../../../vault-schema/names.ts";
import { describeEffects } from "../../curator/effects.ts";
import { describeRisk, risksOf } from "../../curator/risks.ts";
import { counted } from "../../text/wording.ts";
import { printProse } from "../prose.ts";
import { print, type Span, styled } from "../terminal.ts";

function withCode(line: string): Span[] {
  // Outside code, a backslash only keeps Markdown from reading the mark after it.
  return line
    .split(/(``.+?``|(?<!\\)`[^`]+`)/)
    .map((part, index) => (index % 2 === 1 ? styled("cyan", part) : part.replace(/\\([!-/:-@[-`{-~])/g, "$1")));
}

export function printMarkdown(markdown: string): void {
  let isCode = false;
  for (const line of markdown.trim().split(/\r?\n/)) {
    const isFence = /^\s*(```|~~~)/.test(line);
    if (isFence) isCode = !isCode;
    if (isFence || isCode) print(styled("cyan", line));
    else if (/^#{1,6} /.test(line)) print(styled("bold", line));
    else printProse(...withCode(line));
  }
}

/** A note's text after its front matter. */
export function bodyOf(text: string): string {
  return text.replace(/^\s*---[\s\S]*?\n---[ \t]*(\r?\n|$)/, "");
}

function kindOf(lesson: Draft | Skill): string {
  if (lesson.archived?.cause === "handbook") return "handbook line";
  const kind = lesson.kind === "draft" && lesson.handbook ? "draft of a handbook line" : lesson.kind;
  return lesson.archived ? `archived ${kind}` : kind;
}

function facts(lesson: Draft | Skill): string {
  return [
    kindOf(lesson),
    lesson.kind === "skill" && `${lesson.trust}, ${lesson.tier}`,
    nameForHosts(lesson.name) !== lesson.name && `to agents ${nameForHosts(lesson.name)}`,
    lesson.category,
    lesson.projects.join(", ") || "every project",
    lesson.confidence !== undefined && `confidence ${lesson.confidence}`,
    lesson.occurrences > 0 && counted(lesson.occurrences, "session"),
  ]
    .filter(Boolean)
    .join(" · ");
}

export function effectsText(lesson: Draft | Skill): string {
  return describeEffects(lesson, lesson.kind === "draft" && !lesson.edited.text);
}

interface Shown {
  evidence?: boolean;
  /** Printed under its risks. */
  notices?: string[];
}

/** What it is, then what it would do and risk, then its text. */
export function printLesson(lesson: Draft | Skill, { evidence = true, notices = [] }: Shown = {}): void {
  printProse(styled("bold", lesson.name), "  ", styled("dim", facts(lesson)));
  printProse(lesson.description);
  print();
  printMarkdown(`## Effects\n\n${effectsText(lesson)}`);
  for (const risk of risksOf(lesson)) print(styled("red", `Risk: ${describeRisk(risk)}`));
  for (const notice of notices) print(styled("yellow", notice));
  const sections = bodyOf(lesson.text)
    .replace(/^\s*# .*/, "")
    .split(/^(?=## )/m);
  const isShown = (section: string): boolean => {
    if (/^## Effects\b/.test(section)) return lesson.kind === "skill" || lesson.edited.text;
    return evidence || lesson.origin === "imported" || !/^## Evidence\b/.test(section);
  };
  print();
  printMarkdown(
    sections
      .filter(isShown)
      .join("")
      .replace(/^## Effects\b.*/m, "## Effects, as the note states them"),
  );
}
