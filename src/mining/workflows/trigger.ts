// When to use a workflow. One that is asked for is described by the person's phrases; a habit, by what precedes it.
import type { LedgerEntry, Turn } from "../../../vault-schema/episode.ts";
import { code, type Phrase } from "../../../vault-schema/markdown.ts";
import { STOP_WORDS } from "../prompts/words.ts";
import { codeSeries, series } from "../prose.ts";
import { isOutsideProject } from "../steps/files.ts";
import { type Action, isEdit } from "../steps/timeline.ts";
import { addTo, bestBy, commonest, countSessions, groupBy, share, unique } from "../tally.ts";
import { MIN_RECURRENCE, type Run } from "./runs.ts";

const LONGEST_PHRASE = 5;
const WORDS_READ = 30;
const MAX_PHRASES = 3;
const LOOK_BACK = 12;

/** The short phrases of a prompt, in lower case and as typed. Only plain words, so that none can carry a path or markup. */
function phrasesOf(prompt: string): Map<string, string> {
  const phrases = new Map<string, string>();
  const opening = prompt.split(/\s+/, WORDS_READ).join(" ");
  for (const clause of opening.split(/[,.;:!?]+(?:\s|$)|\S*[^\p{L}\s,.;:!?'-]\S*|\S+[.:]\S+/u)) {
    const words = clause.split(" ").filter((word) => /^\p{L}[\p{L}'-]*$/u.test(word));
    words.forEach((first, start) => {
      if (STOP_WORDS.has(first.toLowerCase())) return;
      for (let end = start; end < Math.min(words.length, start + LONGEST_PHRASE); end++) {
        const last = words[end]?.toLowerCase() ?? "";
        if (STOP_WORDS.has(last) && !(end === start + 1 && /^(?:it|up)$/.test(last))) continue;
        const phrase = words.slice(start, end + 1).join(" ");
        phrases.set(phrase.toLowerCase(), phrase);
      }
    });
  }
  return phrases;
}

/** How many of a project's prompts hold each phrase. */
export interface PhraseBook {
  of: Map<Turn, Map<string, string>>;
  prompts: Map<string, number>;
}

export function phraseBook(entries: LedgerEntry[]): PhraseBook {
  const book: PhraseBook = { of: new Map(), prompts: new Map() };
  for (const turn of entries.flatMap((entry) => (entry.subagent ? [] : entry.turns))) {
    const phrases = phrasesOf(turn.prompt);
    book.of.set(turn, phrases);
    for (const phrase of phrases.keys()) book.prompts.set(phrase, (book.prompts.get(phrase) ?? 0) + 1);
  }
  return book;
}

/** Phrases that came before the workflow in several sessions, and seldom before anything else. */
function requestPhrases(runs: Run[], book: PhraseBook): string[] {
  const asked = new Map<string, { session: string; turn: Turn; typed: string }[]>();
  for (const [turn, [run]] of groupBy(runs, ({ anchor }) => anchor.opening)) {
    for (const [phrase, typed] of book.of.get(turn) ?? [])
      addTo(asked, phrase, { session: run?.session ?? "", turn, typed });
  }
  const least = Math.max(countSessions(runs) >= 8 ? MIN_RECURRENCE : 2, 0.12 * countSessions(runs));
  let left = [...asked].filter(([phrase, uses]) => {
    const isWord = !phrase.includes(" ");
    const isTerse = share(uses, ({ turn }) => turn.prompt.split(" ").length <= 8) >= 0.6;
    const isTelling = uses.length >= (isWord ? 0.4 : 0.5) * (book.prompts.get(phrase) ?? 0);
    return countSessions(uses) >= least && isTelling && (isTerse || (!isWord && uses.length >= MIN_RECURRENCE));
  });
  const chosen: string[] = [];
  while (chosen.length < MAX_PHRASES) {
    const best = bestBy(left, ([phrase, uses]) => uses.length * phrase.split(" ").length ** 0.7);
    const typed = best && commonest(best[1], (use) => use.typed.slice(1))[0]?.typed;
    if (!best || !typed) break;
    chosen.push(typed.replace(/^\p{Lu}(?=\p{Ll})/u, (letter) => letter.toLowerCase()));
    const covered = new Set(best[1].map(({ turn }) => turn));
    left = left.filter(([, uses]) => share(uses, ({ turn }) => covered.has(turn)) < 0.5);
  }
  return chosen;
}

function startOf(run: Run): Action {
  return (
    bestBy(
      [...run.taken.values()].filter((action) => !isEdit(action)),
      ({ index }) => -index,
    ) ?? run.anchor
  );
}

/** The project's files that were changed shortly before a run. */
export function editsBefore(run: Run, lookBack = LOOK_BACK): string[] {
  const { line, index } = startOf(run);
  const edits = line.slice(Math.max(0, index - lookBack), index).filter(isEdit);
  return unique(edits.map(({ step }) => step.text)).filter((path) => !isOutsideProject(path));
}

/** The one file, or else the kinds of file, whose change comes before most runs. */
function precedingChange(runs: Run[]): Phrase[] | undefined {
  const edits = runs.map((run) => editsBefore(run));
  if (share(edits, (paths) => paths.length > 0) < 0.6) return undefined;
  const usual = (partOf: (path: string) => string, least: number): string[] =>
    [
      ...groupBy(
        edits.flatMap((paths) => unique(paths.map(partOf))),
        String,
      ),
    ]
      .filter(([part, uses]) => /^[\w./-]+$/.test(part) && uses.length >= least * runs.length)
      .sort(([, a], [, b]) => b.length - a.length)
      .map(([part]) => part);
  const [file] = usual(String, 0.7);
  if (file) return ["after changing ", code(file)];
  const extensions = usual((path) => /\.\w+$/.exec(path)?.[0] ?? "", 0.4).filter((extension) => extension !== ".md");
  return extensions.length > 0
    ? ["after changing ", ...codeSeries(extensions.slice(0, 2), "or"), " files"]
    : ["after making changes"];
}

/** Reports such as "merged" are said, where other phrases are asked. */
function occasionOf(phrases: string[]): Phrase[] {
  const quoted = series(
    phrases.map((phrase) => `"${phrase}"`),
    "or",
  );
  return [
    phrases.some((phrase) => /^\w+ed\b|^(?:\w+ )?(?:is|are) |^\w+$/.test(phrase))
      ? "when the user says "
      : "when asked to ",
    ...quoted,
  ];
}

export interface Trigger {
  words: Phrase[];
  /** The person has a phrase for it. */
  isAskedFor: boolean;
}

/** A workflow that `reachesOut`, by pushing or publishing, is never described as a habit. */
export function triggerOf(runs: Run[], book: PhraseBook, title: string, reachesOut: boolean): Trigger {
  const phrases = requestPhrases(runs, book);
  const request = `when asked to ${title.charAt(0).toLowerCase()}${title.slice(1)}`;
  const asked = phrases.length > 0 ? occasionOf(phrases) : undefined;
  if (reachesOut) return { words: ["only ", ...(asked ?? [request])], isAskedFor: asked !== undefined };
  const change = precedingChange(runs);
  const words = change && asked ? [...change, ", or ", ...asked] : (asked ?? change ?? [request]);
  return { words, isAskedFor: asked !== undefined };
}

/** A folder whose change tells the runs that took a step from those that did not. */
export function conditionOf(taken: Run[], skipped: Run[]): Phrase[] | undefined {
  const foldersOf = (run: Run): string[] =>
    unique(editsBefore(run, 4 * LOOK_BACK).flatMap((path) => /^\w[\w.-]*\//.exec(path) ?? []));
  const [withStep, without] = [taken.map(foldersOf), skipped.map(foldersOf)];
  const contrast = (folder: string): number =>
    share(withStep, (own) => own.includes(folder)) - share(without, (own) => own.includes(folder));
  const folder = bestBy(unique(withStep.flat()).slice(0, 20), contrast);
  return folder && skipped.length >= MIN_RECURRENCE && contrast(folder) >= 0.7
    ? ["files under ", code(folder), " changed"]
    : undefined;
}
