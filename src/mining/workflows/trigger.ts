// When to use a workflow. One that is asked for is described by the person's phrases; a habit, by what precedes it.
import { code, type Phrase } from "../../../vault-schema/markdown.ts";
import { reachesOut } from "../draft/effects.ts";
import type { ProcedureStep } from "../pattern.ts";
import { keywordsOf } from "../prompts/words.ts";
import { codeSeries, series } from "../prose.ts";
import { isOutsideProject, isSource } from "../steps/files.ts";
import { type Action, isEdit } from "../steps/timeline.ts";
import { bestBy, groupBy, share, unique } from "../tally.ts";
import { MIN_RECURRENCE, type Run } from "./candidate.ts";
import { isRequest, type Prompts, requestPhrases } from "./phrases.ts";

interface Described {
  runs: Run[];
  title: string;
  steps: ProcedureStep[];
}

/** In actions. */
const LOOK_BACK = 12;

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
export function triggerOf(workflow: Described, prompts: Prompts): Trigger {
  const { title, steps } = workflow;
  const phrases = requestPhrases(workflow.runs, [title, ...steps.map(({ key }) => key)].join(" "), prompts);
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
