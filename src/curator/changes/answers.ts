// Open questions, and how their answers get into the procedure.
import type { ListItem } from "mdast";
import type { Draft } from "../../../vault-schema/contents.ts";
import { parseDraft } from "../../../vault-schema/draft.ts";
import { type Note, parseNote } from "../../../vault-schema/note.ts";
import { editNote, insertion, type Splice } from "../../../vault-schema/note-edit.ts";
import { endOf, startOf } from "../../../vault-schema/offsets.ts";
import { markdownOf } from "../../../vault-schema/passages.ts";
import {
  type Addition,
  appendAll,
  asItem,
  cutItems,
  itemSource,
  itemsOf,
  sectionWith,
  stepItems,
  withoutBlankEnd,
} from "./sections.ts";

/** All in Markdown. */
export interface Question {
  question: string;
  /** Without the counts behind it. */
  guess: string | undefined;
  /** The counts, such as "13 of 14 runs". */
  grounds: string | undefined;
  /** What a person has written in place. */
  answer: string | undefined;
}

/** Up to the first of these marks that ends a sentence outside code and brackets. */
const QUESTION = /^((?:`[^`]*`|[^`])*?\?)(?=\s|$)(.*)$/s;
const GUESS = /^\s*Guess: *((?:`[^`]*`|\([^()]*\)|[^`(\n])*?)(?:\.(?=\s|$)|(?=\n|$|\s\W*(?:Answer|A)\W*:))(.*)$/is;
const ANSWER_LABEL = /^(?:(?:->|=>|[-*+>→—])\s+)*(?:[*_]*(?:answer|a)[*_]*:[*_]*\s*)?/i;
const ABOUT_CHECKING = /\b(?:know|tell|check|verify)\b.*\bwork(?:ed|s)\b/i;

function parseQuestion(markdown: string): Question {
  const [, question = markdown, rest = ""] = QUESTION.exec(markdown) ?? [];
  const [, guessed, written = rest] = GUESS.exec(rest) ?? [];
  const [, guess = guessed, grounds] = /^(.*?) *\(([^()]*)\)$/s.exec(guessed ?? "") ?? [];
  return { question, guess, grounds, answer: written.trim().replace(ANSWER_LABEL, "").trim() || undefined };
}

interface Located extends Question {
  item: ListItem;
  /** Where an answer ends that was typed under the question with no indent. */
  end: number;
}

function locateQuestions(note: Note): Located[] {
  const section = sectionWith(note, "questions");
  const found: Located[] = [];
  for (const block of section?.blocks ?? []) {
    const last = found.at(-1);
    if (block.type === "list") {
      found.push(...block.children.map((item) => ({ ...parseQuestion(markdownOf(note, item)), item, end: 0 })));
    } else if (last && !last.answer && (block.type === "paragraph" || block.type === "blockquote")) {
      last.answer = note.source.slice(startOf(block), endOf(block)).replace(ANSWER_LABEL, "");
      last.end = endOf(block);
    }
  }
  return found;
}

export function readQuestions({ path, text }: Pick<Draft, "path" | "text">): Question[] {
  return locateQuestions(parseNote(path, text)).map(({ item: _item, end: _end, ...question }) => question);
}

function sentence(text: string): string {
  const begun = text.replace(/^\p{Ll}(?=[\p{L}']*(?:[ ,.]|$))/u, (letter) => letter.toUpperCase());
  return /[\p{L}\p{N})]$/u.test(begun) && !/\/\S*$/.test(begun) ? `${begun}.` : begun;
}

/** The step that a question is about. What it quotes finds the step even after a person has reordered them. */
function stepFor(note: Note, question: string): ListItem | undefined {
  const steps = stepItems(note);
  const numbered = steps[Number(/\bstep (\d+)/i.exec(question)?.[1]) - 1];
  const quoted = /`([^`]+)`/.exec(question)?.[1];
  return [numbered, ...steps].find((step) => step && quoted && itemSource(note, step).includes(quoted)) ?? numbered;
}

function place(note: Note, { question, answer = "" }: Question): Splice | Addition {
  if (ABOUT_CHECKING.test(question))
    return { role: "verification", section: "Verification", markdown: sentence(answer) };
  const step = stepFor(note, question);
  if (!step) {
    const section = sectionWith(note, "procedure")?.title;
    const markdown = `${question} ${sentence(answer)}`;
    return section ? { role: "procedure", section, markdown } : { role: "other", section: "Notes", markdown };
  }
  const indent = " ".repeat(/^\S+ */.exec(itemSource(note, step))?.[0].length ?? 0);
  const line = `${question.replace(/\bstep \d+/, "this step")} ${sentence(answer)}`;
  return insertion(endOf(step), `\n${asItem(`${indent}- `, line)}`);
}

/**
 * Moves each answered question under the step that it is about, and leaves the others open. `answers` goes by the
 * order of `readQuestions`, and adds to what was answered in place.
 */
export function withAnswers(
  { path, text }: Pick<Draft, "path" | "text">,
  answers: (string | undefined)[] = [],
): string {
  const note = parseNote(path, text);
  const section = sectionWith(note, "questions");
  const settled = locateQuestions(note)
    .map((located, index) => ({ ...located, answer: answers[index] ?? located.answer }))
    .filter(({ answer }) => answer);
  if (!section || settled.length === 0) return text;
  const placed = settled.map((question) => place(note, question));
  const loose = settled.filter(({ end }) => end > 0).map(({ item, end }) => ({ start: endOf(item), end, text: "" }));
  const blocks = section.blocks.filter((block) => !loose.some(({ end }) => end === endOf(block)));
  const items = itemsOf(section).filter((item) => settled.some((question) => question.item === item));
  const worked = editNote(note, {}, [
    ...placed.filter((one) => "start" in one),
    ...appendAll(
      note,
      placed.filter((one) => "role" in one),
    ),
    ...cutItems(note, { ...section, blocks }, items),
    ...loose,
  ]);
  return withoutBlankEnd(worked);
}

/** The draft as it goes into a skill. An imported skill's headings are its author's, whatever they are called. */
export function answered(draft: Draft): Draft {
  const isAsked = draft.origin !== "imported" && draft.passages.some(({ role }) => role === "questions");
  const text = isAsked ? withAnswers(draft) : draft.text;
  if (text === draft.text) return draft;
  const { passages, edited } = parseDraft(draft.path, text);
  return { ...draft, text, passages, edited };
}
