// The change after which a workflow is run unasked.
import type { Phrase } from "../../../vault-schema/markdown.ts";
import { bestBy, groupBy, share } from "../../../vault-schema/tally.ts";
import { isFileKey, isProse, isTestFile } from "../../steps/files.ts";
import { COMMITS } from "../../steps/intents.ts";
import { codeSeries } from "../../text/series.ts";
import { MIN_RECURRENCE, type Run } from "../discover/candidate.ts";
import { type Changes, countTraits, editsBefore, filesWith, isKind, mayFollowUnseenEdit, traitsOf } from "./changes.ts";
import type { Part } from "./part.ts";

type Taken = Pick<Part, "intent"> & { step: Pick<Part["step"], "key" | "text" | "folder"> };

/** What is changed in more of a project's tasks than this comes before everything. */
const EVERYDAY = 0.5;
/** The share of the runs that a change must come before. */
const USUAL = 0.7;
const NEARLY_ALL = 0.8;
const NO_CODE = /^\*\.(?:md|txt|toml|json|lock)$/;

/** How many steps after a run its commit may come. */
const COMMIT_WITHIN = 8;

export function precedesCommit(runs: Run[], parts: Taken[]): boolean {
  const commits = ({ anchor: { line, index } }: Run): boolean =>
    line.slice(index, index + COMMIT_WITHIN).some(({ key }) => key === "git commit");
  return share(runs, commits) >= 0.5 && !parts.some(({ step }) => step.key === "git commit");
}

/** The file, folder or kind of file whose change comes before most runs, and seldom without one. */
export function precedingChange(all: Run[], parts: Taken[], { tasks, byTrait }: Changes): Phrase[] | undefined {
  const runs = all.filter((run) => editsBefore(run).length > 0 || !mayFollowUnseenEdit(run));
  if (runs.length < all.length / 3) return undefined;
  const edits = runs.map((run) => editsBefore(run));
  if (share(edits, (paths) => paths.length > 0) < 0.6) return undefined;
  const counts = [...countTraits(edits.map(traitsOf))].sort(([, a], [, b]) => b - a);
  const usual = counts.filter(([, uses]) => uses >= Math.max(MIN_RECURRENCE, USUAL * runs.length));

  const isNamed = (trait: string): boolean =>
    !trait.endsWith("/") && parts.some(({ step }) => step.text.split(/[\s=]/).includes(trait));
  const named = usual.find(([trait]) => isNamed(trait));
  if (named) return ["after changing ", ...filesWith(named[0])];

  const commands = parts.filter(({ step }) => !isFileKey(step.key) && !COMMITS.test(step.key));
  const onlyChecks = commands.every(({ intent }) => intent.check);
  const precisionOf = ([trait, uses]: [string, number]): number => Math.min(1, uses / (byTrait.get(trait) ?? uses));
  const telling = usual.filter((each) => {
    // A test is changed along with the file that calls for the steps.
    if (each[1] < USUAL * all.length || isTestFile(each[0]) || /\b(?:tests?|spec)\/$/.test(each[0])) return false;
    const isRare = (byTrait.get(each[0]) ?? 0) <= EVERYDAY * tasks;
    // Checks follow whichever file is being worked on, but they may be those of one folder.
    if (onlyChecks) return isRare && commands.some(({ step }) => `${step.folder}/` === each[0]);
    // What is changed every day tells when only if the change and the runs hardly ever come apart.
    const isBound = !isKind(each[0]) && each[1] >= 0.9 * runs.length;
    return precisionOf(each) >= (isRare || !each[0].endsWith("/") ? 0.5 : 0.9) && (isRare || isBound);
  });
  const best = bestBy(telling, (each) => each[1] * precisionOf(each));
  if (best) return ["after changing ", ...filesWith(best[0])];

  const kinds = counts.filter(([trait, uses]) => isKind(trait) && !NO_CODE.test(trait) && uses >= 0.4 * runs.length);
  if (kinds.length === 0 || share(commands, ({ intent }) => intent.check === true) <= 0.5) return undefined;
  const extensions = kinds.slice(0, 2).map(([kind]) => kind.slice(1));
  return [
    "after changing ",
    ...codeSeries(extensions, "or"),
    ` files${precedesCommit(runs, parts) ? " and before committing" : ""}`,
  ];
}

/** The file or folder that nearly every session had changed before it came to these runs, and few other tasks change. */
export function changeInSessions(runs: Run[], { tasks, byTrait }: Changes): Phrase[] | undefined {
  const sessions = [...groupBy(runs, ({ session }) => session).values()];
  const counts = countTraits(sessions.map((own) => traitsOf(own.flatMap((run) => editsBefore(run, true)))));
  const usual = [...counts].filter(
    ([trait, uses]) =>
      !isKind(trait) && !isProse(trait) && uses > MIN_RECURRENCE && uses >= NEARLY_ALL * sessions.length,
  );
  const changed = ([trait]: [string, number]): number => byTrait.get(trait) ?? 0;
  const best = bestBy(usual, (each) => each[1] - changed(each) / tasks);
  return best && changed(best) <= EVERYDAY * tasks ? ["after changing ", ...filesWith(best[0])] : undefined;
}
