// Skills among which an agent would have to guess.
import { type Skill, shareProject } from "../../../vault-schema/contents.ts";
import { procedureOf } from "../../procedure/index.ts";
import { keywordsOf, overlap } from "../../text/keywords.ts";
import { triggerOf } from "../trigger.ts";

const MIN_OVERLAP = 0.7;
const MIN_KEYWORDS = 2;
/** Words with which any trigger is phrased. */
const PHRASING = keywordsOf("use used only skill asked asks user says wants needs mentions requests task");

export interface Rivalry {
  /** The skills' paths tell apart two of one name. */
  skills: Pick<Skill, "name" | "path">[];
  trigger: string;
}

interface Cues {
  skill: Skill;
  /** Quoted requests, and a recovery's error, by their keywords. */
  phrases: Map<string, string>;
  keywords: Set<string>;
  trigger: string;
}

function cuesOf(skill: Skill): Cues {
  const [trigger, procedure] = [triggerOf(skill), procedureOf(skill)];
  const error = procedure.isRecovery ? procedure.trigger.errors[0] : undefined;
  const quoted =
    error === undefined ? [...trigger.matchAll(/["“]([^"“”]{4,80})["”]/g)].map(([, phrase = ""]) => phrase) : [error];
  const phrases = new Map(quoted.map((phrase) => [[...keywordsOf(phrase)].join(" "), phrase]));
  phrases.delete("");
  const own = [...keywordsOf(trigger)].filter((word) => !PHRASING.has(word));
  return { skill, phrases, trigger, keywords: new Set(error === undefined ? own : []) };
}

function sharedTrigger(a: Cues, b: Cues): string | undefined {
  if (a.skill.name === b.skill.name) return a.skill.text === b.skill.text ? undefined : `the name ${a.skill.name}`;
  const phrase = [...a.phrases].find(([key]) => b.phrases.has(key))?.[1];
  if (phrase !== undefined) return `"${phrase}"`;
  const isAlike = a.keywords.size >= MIN_KEYWORDS && overlap(a.keywords, b.keywords) >= MIN_OVERLAP;
  return isAlike ? a.trigger : undefined;
}

/** Pairs of which at least one is among `checked`. */
export function findRivalries(checked: Skill[], others: Skill[]): Rivalry[] {
  const all = [...checked, ...others].map(cuesOf);
  return all.slice(0, checked.length).flatMap((a, index) =>
    all.slice(index + 1).flatMap((b) => {
      const trigger = shareProject(a.skill, b.skill) ? sharedTrigger(a, b) : undefined;
      const skills = [a.skill, b.skill].map(({ name, path }) => ({ name, path }));
      return trigger === undefined ? [] : [{ skills, trigger }];
    }),
  );
}
