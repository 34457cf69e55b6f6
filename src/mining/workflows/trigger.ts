// When to use a workflow. One that is asked for is described by the person's phrases; a habit, by what precedes it.

import type { LedgerEntry, Turn } from "../../../vault-schema/episode.ts";
import { code, type Phrase } from "../../../vault-schema/markdown.ts";
import { reachesOut } from "../draft/effects.ts";
import type { ProcedureStep } from "../pattern.ts";
import { keywordsOf, STOP_WORDS } from "../prompts/words.ts";
import { codeSeries, series } from "../prose.ts";
import { isOutsideProject, isSource } from "../steps/files.ts";
import { type Action, isEdit } from "../steps/timeline.ts";
import { VERBS } from "../steps/verbs.ts";
import { addTo, bestBy, commonest, countSessions, groupBy, share, unique } from "../tally.ts";
import { MIN_RECURRENCE, type Run } from "./runs.ts";

interface Described {
  runs: Run[];
  title: string;
  steps: ProcedureStep[];
}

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
    // What follows a slash command is its arguments.
    const phrases = phrasesOf(turn.command ? "" : turn.prompt);
    book.of.set(turn, phrases);
    for (const phrase of phrases.keys()) book.prompts.set(phrase, (book.prompts.get(phrase) ?? 0) + 1);
  }
  return book;
}

function isRequest(phrase: string): boolean {
  const verb = phrase.split(" ", 1)[0]?.toLowerCase() ?? "";
  return VERBS.has(verb) || /^(?:cut|land|put|roll|bring|finish|raise|address|redeploy|kick)$/.test(verb);
}

/** Phrases that came before the workflow in several sessions, and seldom before anything else. */
function requestPhrases({ runs, title, steps }: Described, book: PhraseBook): string[] {
  const asked = new Map<string, { session: string; turn: Turn; typed: string }[]>();
  for (const [turn, [run]] of groupBy(runs, ({ anchor }) => anchor.opening)) {
    for (const [phrase, typed] of book.of.get(turn) ?? [])
      addTo(asked, phrase, { session: run?.session ?? "", turn, typed });
  }
  const least = Math.max(countSessions(runs) >= 8 ? MIN_RECURRENCE : 2, 0.12 * countSessions(runs));
  const topic = keywordsOf([title, ...steps.map(({ key }) => key)].join(" "));
  const usualPrecision = new Set(runs.map(({ anchor }) => anchor.opening)).size / book.of.size;
  let left = [...asked].filter(([phrase, uses]) => {
    if (countSessions(uses) < least) return false;
    const precision = uses.length / (book.prompts.get(phrase) ?? 1);
    const keywords = keywordsOf(phrase);
    const isOnTopic = [...keywords].some((word) => topic.has(word)) || /^ship\b/.test(phrase);
    // A habit follows most prompts, and so follows any phrase by chance.
    if (!isOnTopic && (precision < 2.5 * usualPrecision || countSessions(uses) < 0.3 * countSessions(runs)))
      return false;
    const isAllThatWasSaid =
      share(uses, ({ turn }) => turn.prompt.length < 80 && keywordsOf(turn.prompt).size <= keywords.size) >= 0.6;
    if (isAllThatWasSaid) return precision >= (isOnTopic || uses.length > MIN_RECURRENCE ? 0.25 : 0.7);
    if (!phrase.includes(" ")) return /^(?:ship|deploy|release|publish)$/.test(phrase) && isOnTopic && precision >= 0.6;
    if (isRequest(phrase)) return isOnTopic ? precision >= 0.4 : precision >= 0.8 && uses.length > MIN_RECURRENCE;
    // Two words that are said for nothing else are the person's own name for the workflow.
    return (
      keywords.size === 2 && phrase.split(" ").length === 2 && precision >= 0.7 && countSessions(uses) >= MIN_RECURRENCE
    );
  });
  const chosen: string[] = [];
  while (chosen.length < MAX_PHRASES) {
    const best = bestBy(left, ([phrase, uses]) => uses.length * phrase.split(" ").length ** 0.7);
    const typed = best && commonest(best[1], (use) => use.typed.slice(1))[0]?.typed;
    if (!best || !typed) break;
    chosen.push(typed.replace(/^\p{Lu}(?=\p{Ll})/u, (letter) => letter.toLowerCase()));
    const covered = new Set(best[1].map(({ turn }) => turn));
    const meaning = String([...keywordsOf(typed)]);
    left = left.filter(
      ([phrase, uses]) =>
        share(uses, ({ turn }) => covered.has(turn)) < 0.5 && String([...keywordsOf(phrase)]) !== meaning,
    );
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
function editsBefore(run: Run, acrossPrompts = false): string[] {
  const lookBack = acrossPrompts ? 4 * LOOK_BACK : LOOK_BACK;
  const { line, index, opening } = startOf(run);
  const edits = line
    .slice(Math.max(0, index - lookBack), index)
    .filter((action) => isEdit(action) && (acrossPrompts || action.opening === opening));
  return unique(edits.map(({ step }) => step.text)).filter((path) => !isOutsideProject(path));
}

/** The one file, or else the kinds of file, whose change comes before most runs. */
function precedingChange({ runs, steps }: Described): Phrase[] | undefined {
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
  // A file is the occasion only if the steps have to do with it: much else is edited before every run of the checks.
  const file = usual(String, 0.7).find((path) => steps.some(({ text }) => text.includes(path)));
  if (file) return ["after changing ", code(file)];
  const [name] = usual((path) => path.slice(path.lastIndexOf("/") + 1), 0.8).filter(isSource);
  if (name && steps.some(({ key }) => /migrat|gen/i.test(key))) return ["after changing ", code(name)];
  const extensions = usual((path) => /\.\w+$/.exec(path)?.[0] ?? "", 0.4).filter(
    (extension) => !/^\.(?:md|txt|toml|json|lock)$/.test(extension),
  );
  if (extensions.length === 0) return undefined;
  const commits =
    share(runs, ({ anchor: { line, index } }) =>
      line.slice(index, index + 8).some(({ key }) => key === "git commit"),
    ) >= 0.5;
  const before = commits && !steps.some(({ key }) => key === "git commit") ? " and before committing" : "";
  return ["after changing ", ...codeSeries(extensions.slice(0, 2), "or"), ` files${before}`];
}

/** A request is asked, and a report such as "merged" is said. */
function occasionOf(phrases: string[], request: string): Phrase[] {
  const quoted = series(
    phrases.map((phrase) => `"${phrase}"`),
    "or",
  );
  if (phrases.length === 0) return [request];
  return phrases.every(isRequest) ? ["when asked to ", ...quoted] : ["when the user says ", ...quoted];
}

export interface Trigger {
  words: Phrase[];
  /** The person has a phrase for it. */
  isAskedFor: boolean;
  /** The phrase, if it says what to do. */
  request?: string;
}

/** A workflow that others can see, such as a push, is never described as a habit. */
export function triggerOf(workflow: Described, book: PhraseBook): Trigger {
  const { title, steps } = workflow;
  const phrases = requestPhrases(workflow, book);
  const isAskedFor = phrases.length > 0;
  const request = phrases.find((phrase) => isRequest(phrase) && keywordsOf(phrase).size > 1 && !/^run /.test(phrase));
  const asked = occasionOf(
    phrases,
    title.length > 40 ? "when asked to do so" : `when asked to ${title.charAt(0).toLowerCase()}${title.slice(1)}`,
  );
  if (steps.some(reachesOut)) return { words: ["only ", ...asked], isAskedFor, request };
  const change = precedingChange(workflow);
  return { words: change && isAskedFor ? [...change, ", or ", ...asked] : (change ?? asked), isAskedFor, request };
}

/** A folder whose change tells the runs that took a step from those that did not. */
export function conditionOf(taken: Run[], skipped: Run[]): Phrase[] | undefined {
  const foldersOf = (run: Run): string[] =>
    unique(editsBefore(run, true).flatMap((path) => /^\w[\w.-]*\//.exec(path) ?? []));
  const [withStep, without] = [taken.map(foldersOf), skipped.map(foldersOf)];
  const contrast = (folder: string): number =>
    share(withStep, (own) => own.includes(folder)) - share(without, (own) => own.includes(folder));
  const folder = bestBy(unique(withStep.flat()).slice(0, 20), contrast);
  return folder && skipped.length >= MIN_RECURRENCE && contrast(folder) >= 0.7
    ? ["files under ", code(folder), " changed"]
    : undefined;
}
