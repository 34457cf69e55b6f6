// Which skills a prompt is about. One that is named in vain teaches the agent to pass over the rest, so this errs
// towards silence.
import { keywordsOf, sentencesOf } from "../../mining/prompts/words.ts";

/** Beyond this, a prompt is pasted material. */
const READ_OF_PROMPT = 1500;
const LONGEST_SENTENCE = 40;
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

/** 0 unless the sentence holds a quoted phrase, most of the name, or some of the name and much of the description. */
function scoreOf({ name, phrases, description }: Topic, sentence: Set<string>): number {
  const held = (words: string[]): number => words.filter((word) => sentence.has(word)).length;
  const [ofName, ofDescription] = [held(name), held(description.filter((word) => !name.includes(word)))];
  const hasPhrase = phrases.some((phrase) => held(phrase) === phrase.length);
  const hasName = ofName >= 2 && (ofName === name.length || (ofName > name.length / 2 && ofName + ofDescription >= 3));
  const hasGist = ofName >= 1 && ofName + ofDescription >= Math.max(4, sentence.size / 3);
  return hasPhrase || hasName || hasGist ? 2 * ofName + ofDescription + Number(hasPhrase) * 3 : 0;
}

/** The best first. */
export function matching<Skill extends { topic: Topic }>(skills: Skill[], prompt: string): Skill[] {
  const sentences = sentencesOf(prompt.slice(0, READ_OF_PROMPT)).map(
    (sentence) => new Set(wordsOf(sentence).slice(0, LONGEST_SENTENCE)),
  );
  return skills
    .map((skill) => ({ skill, score: Math.max(...sentences.map((sentence) => scoreOf(skill.topic, sentence))) }))
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score)
    .slice(0, MAX_NAMED)
    .map(({ skill }) => skill);
}
