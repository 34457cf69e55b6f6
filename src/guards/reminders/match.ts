// Which skills a prompt is about. A wrong reminder teaches the agent to ignore the rest, so in doubt there is none.
import { keywordsOf, sentencesOf } from "../../text/keywords.ts";

/** Beyond this, a prompt is pasted material. */
const READ_OF_PROMPT = 1500;
/** Keywords further apart than this are about different things. */
const SPAN = 7;
const MAX_NAMED = 3;
/** As `keywordsOf` gives them. */
const FILLER = /^(?:use|using|skill|user|ask|work|task|mak|run|new|trigger|cod|fil|project)$/;

/** A skill as its keywords. */
export interface Topic {
  /** Of its name, without its project's. */
  name: string[];
  /** Of each phrase that its description quotes. */
  phrases: string[][];
  description: string[];
}

function wordsOf(text: string): string[] {
  return [...keywordsOf(text.replace(/[-_/]/g, " "))].filter((word) => word.length > 1 && !FILLER.test(word));
}

export function topicOf(skill: { name: string; description: string; projects: string[] }): Topic {
  const projects = new Set(skill.projects.flatMap(wordsOf));
  const own = (text: string): string[] => wordsOf(text).filter((word) => !projects.has(word));
  const quoted = [...skill.description.matchAll(/["“`]([^"”`]+)["”`]/g)].map(([, phrase = ""]) => own(phrase));
  return {
    name: own(skill.name),
    phrases: quoted.filter(({ length }) => length > 1),
    description: own(skill.description),
  };
}

/** 0 unless the words hold a quoted phrase, the name, most of it and more, or much of the description. */
function scoreOf({ name, phrases, description }: Topic, words: string[]): number {
  const held = (keywords: string[]): number => keywords.filter((keyword) => words.includes(keyword)).length;
  const ofName = held(name);
  const inAll = ofName + held(description.filter((keyword) => !name.includes(keyword)));
  const hasPhrase = phrases.some((phrase) => ` ${words.join(" ")} `.includes(` ${phrase.join(" ")} `));
  const hasName = ofName >= 2 && (ofName === name.length || (ofName > name.length / 2 && inAll >= 4));
  const hasGist = ofName >= 1 && inAll >= Math.max(3, Math.min(6, description.length / 2));
  return hasPhrase || hasName || hasGist ? ofName + inAll + Number(hasPhrase) * 3 : 0;
}

/** The best first. */
export function matching<Skill extends { topic: Topic }>(skills: Skill[], prompt: string): Skill[] {
  const sentences = sentencesOf(prompt.slice(0, READ_OF_PROMPT)).map(wordsOf);
  const all = new Set(sentences.flat());
  const spans = sentences.flatMap((words) =>
    words.slice(0, Math.max(1, words.length - SPAN + 1)).map((_, start) => words.slice(start, start + SPAN)),
  );
  return skills
    .filter(({ topic }) => [...topic.name, ...topic.description].filter((word) => all.has(word)).length >= 2)
    .map((skill) => ({ skill, score: Math.max(...spans.map((span) => scoreOf(skill.topic, span))) }))
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score)
    .slice(0, MAX_NAMED)
    .map(({ skill }) => skill);
}
