// When to use a workflow. One that is asked for is described by the person's phrases; a habit, by what precedes it.
import { uniqBy } from "es-toolkit/array";
import type { Phrase } from "../../../vault-schema/markdown.ts";
import { isFileKey } from "../../steps/files.ts";
import { leadingGoal } from "../../steps/intents.ts";
import { VERBS, wordsOf } from "../../steps/verbs.ts";
import { stemsOf } from "../../text/clearest-wording.ts";
import { keywordsOf } from "../../text/keywords.ts";
import { series } from "../../text/series.ts";
import type { Candidate, Run } from "../discover/candidate.ts";
import { needsRequest, reachesOut } from "../draft/effects.ts";
import { sharedSpan } from "../prompts/shared-span.ts";
import { type Action, isEdit } from "../timeline.ts";
import { asksFor, stopsShort } from "./asked.ts";
import type { Changes } from "./changes.ts";
import { occasionOfFiles } from "./file-wording.ts";
import { precedesCommit, precedingChange } from "./habit.ts";
import type { Part } from "./part.ts";
import { isRequest, requestPhrases } from "./phrases.ts";

/** Whoever says no more than this has not asked for a push, let alone a merge. */
const ONLY_A_COMMIT =
  /^(?:commit|stage)(?: (?:it|the|these|this|my|our|your|all|and|commit|changes?|work|everything))*$/i;

export interface Trigger {
  /** Follows "Use". Undefined if nothing in the history says when. */
  words?: Phrase[];
  isHabit: boolean;
  /** What the person says before it. */
  phrases: string[];
  /** The person's phrase, if it says what to do. */
  request?: string;
  /** What the person says asks for all but the last step. */
  stopsShort: boolean;
}

/** What a project's workflows are told apart from. */
export interface Background {
  prompts: string;
  changes: Changes;
  actions: Action[];
  /** The steps that followed each prompt that a person typed. */
  tasks: Action[][];
}

/** The prompt that led to it named its verb, or came after the work was done. */
function wasAskedFor({ key, opening, turn, line, index }: Action): boolean {
  const said = wordsOf(`${opening.prompt} ${turn.prompt}`.replaceAll("/", " "));
  const isNamed = wordsOf(key.replaceAll("/", " ")).some((word) => VERBS.has(word) && said.includes(word));
  let earlier = index - 1;
  while (line[earlier]?.turn === turn && !isEdit(line[earlier] as Action)) earlier--;
  return isNamed || line[earlier]?.turn !== turn;
}

function isOnlyAskedFor({ slot, intent, step }: Part): boolean {
  const mayFollowAnyChange = intent.check || intent.reads || isFileKey(step.key);
  return !mayFollowAnyChange && [...slot.values()].every(wasAskedFor);
}

/** A workflow is never described as a habit if it records or sends work, or has a step that was only ever asked for. */
export function habitOf(runs: Run[], parts: Part[], changes: Changes): Phrase[] | undefined {
  const isOnRequest = parts.some((part) => needsRequest(part.step) || isOnlyAskedFor(part));
  if (isOnRequest) return undefined;
  const checksCommit = parts.every(({ intent }) => intent.check) && precedesCommit(runs, parts);
  return precedingChange(runs, parts, changes) ?? (checksCommit ? ["before committing"] : undefined);
}

export function triggerOf(
  { runs, asked: stems }: Candidate,
  parts: Part[],
  { prompts, changes, tasks }: Background,
): Trigger {
  const steps = parts.map(({ step }) => step);
  const intents = parts.map(({ intent }) => intent);
  const either = occasionOfFiles(parts);
  const habit = stems || either ? undefined : habitOf(runs, parts, changes);
  const [change, goal] = [either ?? habit, leadingGoal(intents)];
  const shared =
    stems &&
    sharedSpan(
      runs.map(({ anchor, session }) => ({ text: anchor.opening.prompt, session })),
      stems,
    );
  const verbatim = requestPhrases({ runs, goal, steps }, prompts);
  // One word among others is a subject of the task. `requestPhrases` finds a word that is said by itself.
  const spans = shared && stemsOf(shared.text).length > 1 ? [shared.text] : [];
  const said = uniqBy([...spans, ...verbatim], (phrase) => String(stemsOf(phrase).sort())).filter(
    (phrase) => asksFor(phrase, runs, parts) && !(steps.some(reachesOut) && ONLY_A_COMMIT.test(phrase)),
  );
  const forAll = habit ? said : said.filter((phrase) => !stopsShort(phrase, parts, tasks));
  const phrases = forAll.length > 0 ? forAll : said;
  // In another language no verb is known, and any phrase is taken for a request.
  const isOrder = (phrase: string): boolean => (phrase === shared?.text ? shared.isOrder : isRequest(phrase));
  const request = phrases.find(
    (phrase) =>
      keywordsOf(phrase).size > 1 && (isOrder(phrase) || /\P{ASCII}/u.test(phrase)) && !/^run (?!the )/.test(phrase),
  );
  const occasion = goal && intents.find((intent) => intent.goal === goal)?.occasion;
  const opening = phrases.every((phrase) => phrase === request || isOrder(phrase))
    ? "when asked to "
    : "when the user says ";
  const quotes = series(
    phrases.map((phrase) => `"${phrase}"`),
    "or",
  );
  const asked = phrases.length > 0 ? [opening, ...quotes] : occasion && !change ? [occasion] : undefined;
  const onRequest = asked && steps.some(needsRequest) ? ["only ", ...asked] : asked;
  const words = change && asked ? [...change, ", or ", ...asked] : (change ?? onRequest);
  return { words, request, isHabit: change !== undefined, phrases, stopsShort: forAll.length < phrases.length };
}

/** The trigger of last resort, which only repeats the title. */
export function askedTo(title: string): string {
  return `when asked to ${title.charAt(0).toLowerCase()}${title.slice(1)}`;
}
