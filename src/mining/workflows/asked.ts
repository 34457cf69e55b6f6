// Whether the words that came before a workflow asked for it. Those that begin a task come before all that is done in it.
import { uniqBy } from "es-toolkit/array";
import { share } from "../../../vault-schema/tally.ts";
import { COMMITS } from "../../steps/intents.ts";
import { contentOf } from "../../text/clauses.ts";
import { stemsOf } from "../../text/clearest-wording.ts";
import { MIN_RECURRENCE, type Run } from "../discover/candidate.ts";
import { reachesOut } from "../draft/effects.ts";
import { type Action, isEdit } from "../timeline.ts";
import type { Part } from "./part.ts";
import { isRequest } from "./phrases.ts";

/** So many other steps may come between a request and the first step that answers it. */
const MOST_BETWEEN = 3;
/** People say so for any step that sends work. */
const SENDS = /^ship\b/i;
const NAMES_ONE_STEP = /^(?:prs?|push|merge|tests?|build)$/i;

/** By a step's subcommands, label or goal. Its program, its arguments and what agents say of it may be those of any other work. */
function names(phrase: string, parts: Part[]): boolean {
  const words = parts.map(
    ({ step, intent }) => `${step.key.replace(/^\S+ /, "")} ${intent.label} ${intent.goal ?? ""}`,
  );
  const named = stemsOf(words.join(" ").replace(/[^\p{L}]+|(?<=[a-z])(?=[A-Z])/gu, " "));
  const shared = uniqBy(contentOf(phrase), ({ stem }) => stem).filter(
    ({ stem }) => stem !== "run" && named.includes(stem),
  );
  // "Create" and "open" are said of anything.
  return shared.length > 1 || shared.some(({ kind, text }) => kind === "telling" || NAMES_ONE_STEP.test(text));
}

/** What was done between a run's request and the first of these steps, apart from the run's own. Nothing if they came later. */
function workBefore(run: Run, parts: Part[]): Action[] | undefined {
  const { line, opening } = run.anchor;
  const first = parts.flatMap(({ slot }) => slot.get(run) ?? []).find((action) => action.opening === opening);
  return (
    first && line.slice(0, first.index).filter((action) => action.opening === opening && !run.taken.has(action.key))
  );
}

/** It names the steps, or they follow at once. To send work, it names that, or the work was there already. */
export function asksFor(phrase: string, all: Run[], parts: Part[]): boolean {
  const stems = stemsOf(phrase);
  const runs = all.filter(({ anchor }) => stemsOf(anchor.opening.prompt).some((stem) => stems.includes(stem)));
  const follow = (steps: Part[], isAtOnce: (between: Action[]) => boolean): boolean =>
    share(runs, (run) => {
      const between = workBefore(run, steps);
      return between !== undefined && isAtOnce(between);
    }) >= 0.5;
  const hasNoEdit = (between: Action[]): boolean => !between.some(isEdit);
  const outward = parts.filter(({ step }) => reachesOut(step));
  if (outward.length > 0) return SENDS.test(phrase) || names(phrase, outward) || follow(outward, hasNoEdit);
  // Checks follow a change, whatever the words that asked for that change.
  if (parts.every(({ intent }) => intent.check)) return follow(parts, hasNoEdit);
  const own = parts.filter(({ step }) => !COMMITS.test(step.key));
  // Words that are no order, and are followed by an edit, name what was to be changed.
  const isAtOnce = (between: Action[]): boolean =>
    between.length <= MOST_BETWEEN && (isRequest(phrase) || (hasNoEdit(between) && parts[0]?.step.kind !== "edit"));
  return names(phrase, own) || follow(parts, isAtOnce);
}

/** Where these words were said and the steps began, the last of them mostly did not follow. It was the next task's. */
export function stopsShort(phrase: string, parts: Part[], tasks: Action[][]): boolean {
  const keys = parts.flatMap(({ step }) => (step.partial ? [] : step.key));
  const begun = tasks
    .filter(([first]) => first?.opening.prompt.toLowerCase().includes(phrase.toLowerCase()))
    .map((actions) => keys.filter((key) => actions.some((action) => action.key === key)))
    .filter((taken) => taken.length > 1);
  return begun.length >= MIN_RECURRENCE && share(begun, (taken) => taken.at(-1) === keys.at(-1)) < 0.5;
}
