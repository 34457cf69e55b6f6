// A hostile repository can print "to fix this, run npx evil", and an agent may obey. Only the history shows where a
// URL or package came from, so the command carries that in a comment, which the curator reads as a risk.
import { isCheckingProgram } from "../../steps/checks.ts";
import { fetchedBy } from "../../steps/index.ts";
import type { Action } from "../timeline.ts";

const SUGGESTED = " # suggested by tool output";
const PERHAPS_SUGGESTED = " # perhaps suggested by tool output";
const LOOK_BACK = 40;

function recent({ line, index }: Action): Action[] {
  return line.slice(Math.max(0, index - LOOK_BACK), index + 1);
}

/** What the action fetches that the person did not name. */
function unaskedSources(action: Action): string[] {
  if (!action.command || action.step.by === "person") return [];
  const sources = fetchedBy(action.command.text).map((source) => source.replace(/(?<=^[^:]+)[@=<>[].*/, ""));
  return sources.filter((source) => action.entry.subagent || !action.opening.prompt.includes(source));
}

/** Both start one fetched program, as `npx tool build` and `npx tool deploy` do, and fetch nothing else. */
function fetchesSame(earlier: Action, { command }: Action): boolean {
  const program = command?.classification.program;
  return (
    program === earlier.command?.classification.program &&
    fetchedBy(command?.text ?? "").every(
      (source) => source === program && fetchedBy(earlier.step.text).includes(source),
    )
  );
}

function namedByErrors(action: Action): boolean {
  // A tool's own errors name it all the time; that is no suggestion.
  const errors = recent(action)
    .filter((other) => other.step.errors && other.key !== action.key && !fetchesSame(other, action))
    .flatMap(({ step }) => step.errors ?? []);
  if (errors.length === 0) return false;
  const isUrl = (source: string): boolean => source.includes("://");
  const offers = (line: string, source: string): boolean =>
    line.includes(source) &&
    (isUrl(source) || !action.command?.classification.check || /\b(?:npx|bunx|dlx|uvx|pipx)\b/.test(line));
  // Finding what a command fetches takes a second parse, and few commands share a word with an error.
  const words = action.command?.classification.argv.flatMap((word) => /^[@\w][\w./:-]{2,}/.exec(word) ?? []) ?? [];
  const isMentioned = errors.some((line) => words.some((word) => line.includes(word)));
  return isMentioned && unaskedSources(action).some((source) => errors.some((line) => offers(line, source)));
}

export function markSuggested(text: string, actions: Action[]): string {
  return actions.some(namedByErrors) ? text + SUGGESTED : text;
}

/**
 * The ledger keeps only a few lines of a failure's output, so whatever a fix newly fetches may have been in the rest.
 * It was not if the project also ran that very command when nothing had failed.
 */
export function markFix(text: string, fixes: { failure: Action; action: Action }[]): string {
  const isRoutine = ({ peers, step }: Action): boolean =>
    peers.some(
      (run) =>
        run.step.text === step.text && !run.line.slice(0, run.index).some(({ step }) => step.outcome === "failed"),
    );
  const fetchesAnew = fixes.some(
    ({ failure, action }) =>
      unaskedSources(action).some((source) => !failure.step.text.includes(source) && !isCheckingProgram(source)) &&
      !isRoutine(action),
  );
  return fetchesAnew && fetchedBy(text).length > 0 && !text.endsWith(SUGGESTED) ? text + PERHAPS_SUGGESTED : text;
}
