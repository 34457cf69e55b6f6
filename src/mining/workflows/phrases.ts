// The words with which the person asks for a workflow. Only short runs of plain words, seen in several sessions, since
// a skill may travel and a phrase must carry no path, name or markup.
import type { LedgerEntry, Turn } from "../../../vault-schema/episode.ts";
import { keywordsOf, STOP_WORDS } from "../prompts/words.ts";
import { VERBS } from "../steps/verbs.ts";
import { addTo, bestBy, commonest, countSessions, groupBy, share } from "../tally.ts";
import { MIN_RECURRENCE, type Run } from "./candidate.ts";

const LONGEST_PHRASE = 5;
const CHARACTERS_READ = 160;
const MAX_PHRASES = 3;
/** Each costs one search of all the project's prompts. */
const MAX_WEIGHED = 25;
const CLAUSE_END = /[,.;:!?]+(?:\s|$)|\n/;
const PLAIN_WORD = /^\p{L}[\p{L}'-]*$/u;

/** A project's prompts, in lower case. */
export interface Prompts {
  count: number;
  text: string;
}

interface Use {
  session: string;
  turn: Turn;
  typed: string;
}

/** What follows a slash command is its arguments. */
function openingWords({ prompt, command }: Turn): string {
  return command ? "" : prompt.slice(0, CHARACTERS_READ);
}

export function promptsOf(entries: LedgerEntry[]): Prompts {
  const turns = entries.flatMap((entry) => (entry.subagent ? [] : entry.turns));
  return { count: turns.length, text: turns.map(openingWords).join("\n").toLowerCase() };
}

/** In lower case, and as typed. */
function phrasesOf(turn: Turn): Map<string, string> {
  const phrases = new Map<string, string>();
  for (const clause of openingWords(turn).split(CLAUSE_END)) {
    const words = clause
      .split(" ")
      .map((typed) => ({ typed, lower: typed.toLowerCase(), isPlain: PLAIN_WORD.test(typed) }));
    words.forEach((first, start) => {
      if (STOP_WORDS.has(first.lower)) return;
      let [lower, typed] = ["", ""];
      for (const [position, word] of words.slice(start, start + LONGEST_PHRASE).entries()) {
        if (!word.isPlain) break;
        [lower, typed] =
          position === 0 ? [word.lower, word.typed] : [`${lower} ${word.lower}`, `${typed} ${word.typed}`];
        if (!STOP_WORDS.has(word.lower) || (position === 1 && /^(?:it|up)$/.test(word.lower)))
          phrases.set(lower, typed);
      }
    });
  }
  return phrases;
}

export function isRequest(phrase: string): boolean {
  const verb = phrase.split(" ", 1)[0]?.toLowerCase() ?? "";
  return VERBS.has(verb) || /^(?:cut|land|put|roll|bring|finish|raise|address|redeploy|onboard|kick)$/.test(verb);
}

interface Context {
  prompts: Prompts;
  /** The words of the workflow's title and commands. */
  topic: Set<string>;
  sessions: number;
  /** The share of all prompts that the workflow followed. */
  chance: number;
}

function asksForIt(phrase: string, uses: Use[], { prompts, topic, sessions, chance }: Context): boolean {
  const keywords = keywordsOf(phrase);
  const isOnTopic = [...keywords].some((word) => topic.has(word)) || /^ship\b/.test(phrase);
  if (!isOnTopic && countSessions(uses) < 0.3 * sessions) return false;
  const precision = uses.length / (prompts.text.split(phrase).length - 1);
  // A habit follows most prompts, and so follows any phrase.
  if (!isOnTopic && precision < 2.5 * chance) return false;
  const isAllThatWasSaid =
    share(uses, ({ turn }) => turn.prompt.length < 80 && keywordsOf(turn.prompt).size <= keywords.size) >= 0.6;
  if (isAllThatWasSaid) return precision >= (isOnTopic || uses.length > MIN_RECURRENCE ? 0.2 : 0.7);
  if (!phrase.includes(" ")) return /^(?:ship|deploy|release|publish)$/.test(phrase) && isOnTopic && precision >= 0.6;
  if (isRequest(phrase)) return isOnTopic ? precision >= 0.4 : precision >= 0.8 && uses.length > MIN_RECURRENCE;
  // Two words that are said for nothing else are the person's own name for the workflow.
  return (
    keywords.size === 2 && phrase.split(" ").length === 2 && precision >= 0.7 && countSessions(uses) >= MIN_RECURRENCE
  );
}

function worthOf([phrase, uses]: [string, Use[]]): number {
  return uses.length * phrase.split(" ").length ** 0.7;
}

/** Phrases that came before the runs in several sessions, and seldom before anything else. */
export function requestPhrases(runs: Run[], topic: string, prompts: Prompts): string[] {
  const asked = new Map<string, Use[]>();
  const openings = groupBy(
    runs.filter(({ anchor }) => !anchor.entry.subagent),
    ({ anchor }) => anchor.opening,
  );
  for (const [turn, [run]] of openings) {
    for (const [phrase, typed] of phrasesOf(turn)) addTo(asked, phrase, { session: run?.session ?? "", turn, typed });
  }
  const sessions = countSessions(runs);
  const context = { prompts, topic: keywordsOf(topic), sessions, chance: openings.size / prompts.count };
  const least = Math.max(sessions >= 8 ? MIN_RECURRENCE : 2, 0.12 * sessions);
  let left = [...asked]
    .filter(([, uses]) => uses.length >= least && countSessions(uses) >= least)
    .sort((a, b) => worthOf(b) - worthOf(a))
    .slice(0, MAX_WEIGHED)
    .filter(([phrase, uses]) => asksForIt(phrase, uses, context));

  const chosen: string[] = [];
  for (let best = left[0]; best && chosen.length < MAX_PHRASES; best = bestBy(left, worthOf)) {
    const [phrase, uses] = best;
    const typed = commonest(uses, (use) => use.typed.slice(1))[0]?.typed ?? phrase;
    chosen.push(typed.replace(/^\p{Lu}(?=\p{Ll})/u, (letter) => letter.toLowerCase()));
    const covered = new Set(uses.map(({ turn }) => turn));
    const meaning = String([...keywordsOf(phrase)]);
    left = left.filter(
      ([other, theirs]) =>
        share(theirs, ({ turn }) => covered.has(turn)) < 0.5 && String([...keywordsOf(other)]) !== meaning,
    );
  }
  return chosen;
}
