import { write } from "../../vault-schema/change.ts";
import type { Draft, Skill } from "../../vault-schema/contents.ts";
import { parseDraft } from "../../vault-schema/draft.ts";
import { parseSkill } from "../../vault-schema/skill.ts";
import { UserError } from "../../vault-schema/user-error.ts";
import { readQuestions, withAnswers } from "../curator/changes/answers.ts";
import { statedName } from "../curator/changes/archive.ts";
import { followSteps } from "../curator/changes/derived.ts";
import { withFields } from "../curator/changes/lesson-fields.ts";
import { findLive } from "../lookup/find-lesson.ts";
import { counted } from "../text/wording.ts";
import { findSecretIn } from "../vault/edits.ts";
import type { Vault } from "../vault/vault.ts";
import { cautionsAbout } from "../writing/by-hand/skills.ts";
import { type Decided, decide } from "./decide.ts";

export interface Edit {
  /** The whole new text. */
  text?: string | undefined;
  fields?: Record<string, string>;
  /** By the question's place under Open questions. An empty answer takes the guess. */
  answers?: (string | undefined)[];
}

/** The draft or skill as it would read with another text. Throws a NoteError. */
function reread(lesson: Draft | Skill, text: string): Draft | Skill {
  if (lesson.kind === "draft") return parseDraft(lesson.path, text, lesson.files);
  const { description, projects, passages, metadata } = parseSkill(lesson.folder, { skill: text });
  return { ...lesson, text, description, projects, passages, metadata };
}

function answersFor(lesson: Draft | Skill, answers: (string | undefined)[]): (string | undefined)[] {
  const questions = readQuestions(lesson);
  return Array.from(answers, (answer, index) => {
    if (answer === undefined) return undefined;
    const question = questions[index];
    if (!question) throw new UserError(`${lesson.name} has no open question ${index + 1}`, 2);
    const taken = answer.trim() || question.guess;
    if (!taken) throw new UserError(`question ${index + 1} has no guess to take; give an answer`, 2);
    return taken.replace(/\s*\n\s*/g, " ");
  });
}

/** Nothing is written unless the result can be read and holds no secret. */
export function editLesson(vault: Vault, name: string, { text, fields = {}, answers = [] }: Edit): Promise<Decided> {
  return decide(vault, "edit", async (contents) => {
    const was = findLive(name, contents);
    let now = text === undefined ? was : reread(was, text);
    if (answers.length > 0) now = reread(now, withAnswers(now, answersFor(now, answers)));
    if (Object.keys(fields).length > 0) now = reread(now, withFields(now, fields));
    const secret = await findSecretIn(was.path, now.text);
    if (secret) throw secret;
    if (now.text === was.text) throw new UserError(`${was.name} reads that way already`);
    const nameOf = (lesson: Draft | Skill): string => (lesson.kind === "skill" ? statedName(lesson) : lesson.name);
    if (nameOf(now) !== nameOf(was)) throw new UserError("`name` is changed with the rename command", 2);
    const count = answers.filter((answer) => answer !== undefined).length;
    const followed = was.kind === "skill" && now.kind === "skill" ? followSteps(was, now) : undefined;
    const done = [
      text !== undefined && "you replaced its text",
      count > 0 && `you answered ${counted(count, "question")}`,
      Object.keys(fields).length > 0 && `you set ${Object.keys(fields).join(", ")}`,
      ...(followed?.notes ?? []),
      ...(was.kind === "skill" && now.kind === "skill" ? cautionsAbout(was, now) : []),
    ];
    const changes = [write(was.path, followed?.text ?? now.text), ...(followed?.changes ?? [])];
    return { lesson: was, reason: done.filter(Boolean).join("; "), changes };
  });
}
