// The words with which the person asks for a workflow. Only short runs of plain words, seen in several sessions, since
// a skill may travel and a phrase must carry no path, name or markup.
import type { LedgerEntry, Turn } from "../../../vault-schema/episode.ts";
import { memoized } from "../../../vault-schema/memo.ts";
import { addTo, bestBy, commonest, countSessions, groupBy, share } from "../../../vault-schema/tally.ts";
import { VERBS } from "../../steps/verbs.ts";
import { contentOf } from "../../text/clauses.ts";
import { keywordsOf, STOP_WORDS } from "../../text/keywords.ts";
import { plainText } from "../../text/series.ts";
import { MIN_RECURRENCE, type Run } from "../discover/candidate.ts";
import type { ProcedureStep } from "../pattern.ts";
import { isTyped } from "../prompts/typed.ts";

const LONGEST_PHRASE = 5;
const CHARACTERS_READ = 160;
const MAX_PHRASES = 3;
/** Each costs one search of all the project's prompts. */
const MAX_WEIGHED = 25;
const CLAUSE_END = /[,.;:!?]+(?:\s|$)|\n/;
const PLAIN_WORD = /^\p{L}[\p{L}'-]*$/u;

interface Use {
  run: Run;
  session: string;
  turn: Turn;
  typed: string;
}

/** A host words the prompt that starts an approved plan. */
function openingWords(turn: Turn): string {
  return isTyped(turn) && !turn.prompt.startsWith("Implement the following plan")
    ? turn.prompt.slice(0, CHARACTERS_READ)
    : "";
}

/** A project's prompts as one text, in lower case. */
export function promptsOf(entries: LedgerEntry[]): string {
  const turns = entries.flatMap((entry) => (entry.subagent ? [] : entry.turns));
  return turns.map(openingWords).join("\n").toLowerCase();
}

/** In lower case, and as typed. One prompt comes before the runs of many workflows. */
const phrasesOf = memoized(
  (opening): Map<string, string> => {
    const phrases = new Map<string, string>();
    for (const clause of opening.split(CLAUSE_END)) {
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
          if (!STOP_WORDS.has(word.lower) || /^\S+ (?:it|up|it up)$/.test(lower)) phrases.set(lower, typed);
        }
      });
    }
    return phrases;
  },
  { most: 2000 },
);

export function isRequest(phrase: string): boolean {
  const verb = phrase.split(" ", 1)[0]?.toLowerCase() ?? "";
  return VERBS.has(verb) || /^(?:cut|land|put|roll|bring|finish|raise|address|redeploy|onboard|kick)$/.test(verb);
}

/** "PR" keeps its capitals. */
export function uncapitalized(phrase: string): string {
  return phrase.replace(/^\p{Lu}(?=\p{Ll})/u, (letter) => letter.toLowerCase());
}

export interface Described {
  runs: Run[];
  goal: string | undefined;
  steps: ProcedureStep[];
}

interface Context {
  prompts: string;
  /** The words of the workflow's title and commands. */
  topic: Set<string>;
  sessions: number;
}

function predicts(phrase: string, uses: Use[], { prompts, topic, sessions }: Context): boolean {
  const keywords = keywordsOf(phrase);
  const shared = [...keywords].filter((word) => word !== "run" && topic.has(word)).length;
  // An order to run some other command is about that command.
  const isOnTopic =
    shared >= (/^run (?!it |the )/.test(phrase) ? Math.max(1, keywords.size - 1) : 1) || /^ship\b/.test(phrase);
  if (!isOnTopic && countSessions(uses) < 0.3 * sessions) return false;
  if (!isOnTopic && phrase.includes(" ") && contentOf(phrase).every(({ kind }) => kind !== "telling")) return false;
  const precision = uses.length / (prompts.split(phrase).length - 1);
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

/** The last words of a clause that was cut at the longest phrase, if they are few and always the same. */
function endingOf(phrase: string, uses: Use[]): string {
  if (phrase.split(" ").length < LONGEST_PHRASE) return "";
  const endings = uses.map(({ turn }) => openingWords(turn).toLowerCase().split(phrase)[1]?.split(CLAUSE_END)[0]);
  const [ending = ""] = endings;
  return /^(?: \p{L}+){1,3}$/u.test(ending) && endings.every((other) => other === ending) ? ending : "";
}

function worthOf([phrase, uses]: [string, Use[]]): number {
  return uses.length * phrase.split(" ").length ** 0.7;
}

/** Phrases that came before the runs in several sessions, and seldom before anything else. */
export function requestPhrases({ runs, goal, steps }: Described, prompts: string): string[] {
  const title = [goal, ...steps.map(({ label }) => plainText(label))].join(" ");
  const asked = new Map<string, Use[]>();
  const openings = groupBy(
    runs.filter(({ anchor }) => !anchor.entry.subagent),
    ({ anchor }) => anchor.opening,
  );
  for (const [turn, [run]] of openings) {
    if (run)
      for (const [phrase, typed] of phrasesOf(openingWords(turn)))
        addTo(asked, phrase, { run, session: run.session, turn, typed });
  }
  const sessions = countSessions(runs);
  const topic = keywordsOf([title, ...steps.map(({ key }) => key)].join(" "));
  const least = Math.max(sessions >= 8 ? MIN_RECURRENCE : 2, 0.12 * sessions);
  for (const { key } of steps) asked.delete(`run ${key.split(" ", 1)[0]}`);
  let left = [...asked]
    .filter(([, uses]) => uses.length >= least && countSessions(uses) >= least)
    .sort((a, b) => worthOf(b) - worthOf(a))
    .slice(0, MAX_WEIGHED)
    .filter(([phrase, uses]) => predicts(phrase, uses, { prompts, topic, sessions }));

  const chosen: string[] = [];
  for (let best = left[0]; best && chosen.length < MAX_PHRASES; best = bestBy(left, worthOf)) {
    const [phrase, uses] = best;
    const typed = commonest(uses, (use) => use.typed.slice(1))[0]?.typed ?? phrase;
    chosen.push(uncapitalized(typed) + endingOf(phrase, uses));
    const covered = new Set(uses.map(({ turn }) => turn));
    const meaning = String([...keywordsOf(phrase)]);
    left = left.filter(
      ([other, theirs]) =>
        share(theirs, ({ turn }) => covered.has(turn)) < 0.5 && String([...keywordsOf(other)]) !== meaning,
    );
  }
  return chosen;
}
