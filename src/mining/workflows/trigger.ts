// When to use a workflow. One that is asked for is described by the person's phrases; a habit, by what precedes it.
import type { Phrase } from "../../../vault-schema/markdown.ts";
import { isFileKey } from "../../steps/files.ts";
import { VERBS, wordsOf } from "../../steps/verbs.ts";
import { keywordsOf } from "../../text/keywords.ts";
import { series } from "../../text/series.ts";
import { needsRequest, reachesOut } from "../draft/effects.ts";
import { type Action, isEdit } from "../timeline.ts";
import type { Run } from "./candidate.ts";
import type { Changes } from "./changes.ts";
import { precedingChange } from "./habit.ts";
import type { Part } from "./part.ts";
import { isRequest, type Prompts, requestPhrases } from "./phrases.ts";

/** What leads to well-known workflows, by their titles, for when the person has no phrase of their own. */
const OCCASIONS: [title: RegExp, occasion: string][] = [
  [/^(?:Publish|Tag) a release/, "when asked to release or publish a new version"],
  [/^Open (?:a|and merge a) (?:pull|merge) request/, "when asked to put finished work up for review"],
  [/^Find out why CI/, "when a CI run or the checks of a pull request have failed"],
  [/^Find out why a pod/, "when a pod crashes, restarts or does not become ready"],
  [/^Create and apply a migration/, "when the database schema has to change"],
  [/^Clean up (?:after a merge|a finished worktree)/, "when told that a pull request was merged"],
  [/^Address review comments/, "when asked to work through the comments on a pull request"],
  [/^Land a bookmark/, "when asked to land finished work on the main line"],
];

/** Whoever says no more than this has not asked for a push, let alone a merge. */
const ONLY_A_COMMIT =
  /^(?:commit|stage)(?: (?:it|the|these|this|my|our|your|all|and|commit|changes?|work|everything))*$/i;

export interface Trigger {
  words: Phrase[];
  /** The person has a phrase for it. */
  isAskedFor: boolean;
  /** The phrase, if it says what to do. */
  request?: string;
}

/** What a project's workflows are told apart from. */
export interface Background {
  prompts: Prompts;
  changes: Changes;
}

export function askedTo(title: string): string {
  const known = OCCASIONS.find(([pattern]) => pattern.test(title));
  return known?.[1] ?? `when asked to ${title.charAt(0).toLowerCase()}${title.slice(1)}`;
}

/** A request is asked, and a report such as "merged" is said. */
function quoted(phrases: string[]): Phrase[] {
  const all = series(
    phrases.map((phrase) => `"${phrase}"`),
    "or",
  );
  return [phrases.every(isRequest) ? "when asked to " : "when the user says ", ...all];
}

/** The prompt that led to it named its verb, or came after the work was done. */
function wasAskedFor({ key, opening, turn, line, index }: Action): boolean {
  const said = wordsOf(`${opening.prompt} ${turn.prompt}`.replaceAll("/", " "));
  const isNamed = wordsOf(key.replaceAll("/", " ")).some((word) => VERBS.has(word) && said.includes(word));
  return isNamed || !line.slice(0, index).some((earlier) => earlier.turn === turn && isEdit(earlier));
}

function isOnlyAskedFor({ slot, intent, step }: Part): boolean {
  const mayFollowAnyChange = intent.check || intent.reads || isFileKey(step.key);
  return !mayFollowAnyChange && [...slot.values()].every(wasAskedFor);
}

/** A workflow is never described as a habit if it records or sends work, or has a step that was only ever asked for. */
export function habitOf(runs: Run[], parts: Part[], changes: Changes): Phrase[] | undefined {
  const isOnRequest = parts.some((part) => needsRequest(part.step) || isOnlyAskedFor(part));
  return isOnRequest ? undefined : precedingChange(runs, parts, changes);
}

export function triggerOf(runs: Run[], title: string, parts: Part[], { prompts, changes }: Background): Trigger {
  const steps = parts.map(({ step }) => step);
  const isPublic = steps.some(reachesOut);
  const change = habitOf(runs, parts, changes);
  const phrases = requestPhrases({ runs, title, steps, isHabit: change !== undefined }, prompts).filter(
    (phrase) => !(isPublic && ONLY_A_COMMIT.test(phrase)),
  );
  const isAskedFor = phrases.length > 0;
  const request = phrases.find(
    (phrase) =>
      isRequest(phrase) && (keywordsOf(phrase).size > 1 || phrase === "deploy") && !/^run (?!it |the )/.test(phrase),
  );
  const asked = isAskedFor ? quoted(phrases) : [askedTo(title)];
  if (steps.some(needsRequest)) return { words: ["only ", ...asked], isAskedFor, request };
  return { words: change && isAskedFor ? [...change, ", or ", ...asked] : (change ?? asked), isAskedFor, request };
}
