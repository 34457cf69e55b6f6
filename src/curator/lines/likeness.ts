// Whether a draft or skill in any form says what a line says. Patterns cannot tell, since each form has keys of its own.

import type { Draft, Lesson } from "../../../vault-schema/contents.ts";
import { shareProject } from "../../../vault-schema/contents.ts";
import { type HandbookLine, lineOf } from "../../handbook/read.ts";
import { saidIn } from "../../handbook/said.ts";
import { isMinedPitfall, procedureOf } from "../../procedure/index.ts";
import { analysed } from "../analysis.ts";
import { type FixGist, gistOf, isSameFix } from "../refused-fixes.ts";

interface Gist {
  /** The keys of the steps that every run takes. */
  steps: string;
  folder: string;
  fixes: Omit<FixGist, "projects">[];
  rule: string | undefined;
}

function wordsOf(text: string): string {
  return (text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).join(" ");
}

function gistOfLesson(lesson: Lesson): Gist {
  return analysed(lesson, "line gist", () => {
    const { steps, fixes, rule, isRecovery } = procedureOf(lesson);
    const required = isRecovery || rule ? [] : steps.filter(({ optional }) => !optional);
    return {
      steps: required.map(({ key }) => key).join("\n"),
      folder: required[0]?.folder ?? "",
      fixes: fixes.flatMap((fix) => (isMinedPitfall(fix) ? [] : gistOf(fix, lesson))),
      rule: rule && wordsOf(rule.choice?.join(" not ") ?? rule.text),
    };
  });
}

export function saysTheSame(draft: Draft, other: Lesson | Draft): boolean {
  if (!shareProject(draft, other)) return false;
  const otherLine = "handbook" in other ? lineOf(other) : undefined;
  if (otherLine !== undefined && otherLine === lineOf(draft)) return true;
  const [own, theirs] = [gistOfLesson(draft), gistOfLesson(other)];
  if (draft.handbook === "rules") return !!own.rule && own.rule === theirs.rule;
  if (draft.handbook === "traps") {
    const everywhere = (fix: Gist["fixes"][number]): FixGist => ({ ...fix, projects: [] });
    return own.fixes.some((fix) => theirs.fixes.some((one) => isSameFix(everywhere(fix), everywhere(one))));
  }
  // A skill often leaves out the folder that a line always names.
  const isSamePlace = own.folder === theirs.folder || (otherLine === undefined && theirs.folder === "");
  return own.steps !== "" && own.steps === theirs.steps && isSamePlace;
}

/**
 * Two commands or traps with notes are two findings, however alike they read. A rule or a person's own line may say it
 * in any words.
 */
export function isSaidBy(draft: Draft, { text, note }: Pick<HandbookLine, "text" | "note">): boolean {
  const line = lineOf(draft) ?? "";
  return note && draft.handbook !== "rules" ? text === line : saidIn([text])(line);
}
