// What Wellworn does about something that recurs, told from the state of its draft, skill or handbook line.
import type { Draft, Skill } from "../../../vault-schema/contents.ts";
import type { Plan } from "../../curating/curate.ts";
import type { Verdict } from "../../curator/verdict.ts";
import { isHandbook, liveNotes, outOfUse } from "../../handbook/read.ts";
import type { Answer, WentLive } from "./costs.ts";

export interface Answered {
  lesson: Draft | Skill;
  answer: Answer;
  /** Set while agents are told it. */
  liveSince?: string | undefined;
}

function answered(
  lesson: Draft | Skill,
  state: Answer["state"],
  words: string,
  verb?: string,
  ...rest: string[]
): Answered {
  const { name, path } = lesson;
  return { lesson, answer: { state, words, note: { name, path }, ...(verb && { command: [verb, name, ...rest] }) } };
}

function ofSkill(skill: Skill): Answered {
  if (skill.tier === "cold") return answered(skill, "unready", "its skill is cold", "tier", "hot");
  return { ...answered(skill, "live", `now the skill ${skill.name}`), liveSince: skill.promotedAt };
}

function ofDraft(verdict: Verdict): Answered {
  const { draft, action } = verdict;
  if (action === "promote" || action === "merge") return answered(draft, "ready", "ready", "promote");
  if (action === "hold") return answered(draft, "waiting", "waits for you", "review");
  return answered(draft, "unready", "drafted", "review");
}

function ofArchived(lesson: Draft | Skill): Answered {
  const { cause, by } = lesson.archived ?? {};
  if (cause === "duplicate" || cause === "merged") return answered(lesson, "known", "another skill or line says it");
  if (cause === "handbook") return answered(lesson, "dismissed", "you edited or removed its line");
  // It may have left for AGENTS.md, or for want of evidence, and its note tells which.
  if (cause === "superseded") return answered(lesson, "unready", "archived", "show");
  if (by === "person" || cause === "rejected") return answered(lesson, "dismissed", "you dismissed it");
  return answered(lesson, "unready", "archived", "restore");
}

/** Every draft, skill and line of the vault, those that do the most first. */
export function answersIn({ situation: { contents }, verdicts }: Plan): Answered[] {
  return [
    ...liveNotes(contents).map((note) => ({
      ...answered(note, "live", "in the handbook"),
      liveSince: note.archived?.at,
    })),
    ...contents.skills.filter((skill) => !isHandbook(skill)).map(ofSkill),
    ...verdicts.map(ofDraft),
    ...outOfUse(contents)
      .filter((lesson) => !isHandbook(lesson))
      .map(ofArchived),
  ];
}

export function wentLive(answers: Answered[]): WentLive[] {
  return answers
    .flatMap(({ lesson: { name, path, kind }, liveSince: at }): WentLive[] =>
      at ? [{ at, name, path, kind: kind === "skill" ? kind : "line" }] : [],
    )
    .sort((a, b) => Date.parse(a.at) - Date.parse(b.at));
}
