// The forms in which a project runs one command: where, how it is started, and whether a form is proven and is news.
import { difference, intersection } from "es-toolkit/array";
import { commonest, countSessions, groupBy, share } from "../../../vault-schema/tally.ts";
import type { Command } from "../../steps/command.ts";
import { isOutsideProject, looksLikePath } from "../../steps/files.ts";
import { placeholdersIn } from "../../steps/index.ts";
import { hasRole } from "../../tools/index.ts";
import { hasOwnName, isInAgentFolder, isNewsSetting, isUsualLauncher, namesOwnFile } from "../news.ts";
import {
  bySetting,
  type Cell,
  cellsOf,
  folderOf,
  startOf,
  usuallyStarted,
  usualRuns,
  wholeOf,
} from "../templates/cells.ts";
import { settingNames, templateOf, textOf } from "../templates/template.ts";
import { type Action, passed } from "../timeline.ts";
import { isPlainFolder, subjectOf } from "./lines.ts";
import { type Form, hasSettings, hintsIn, MIN_SESSIONS_FOR_OPTIONS, sideKindOf, UNEXPLAINED_BLANK } from "./wording.ts";

export const MIN_SESSIONS = 3;
/** A second form of a command needs this share of its sessions. */
const SECOND_FORM = 0.15;
/** With more options of its own, a second form does something else. */
const MOST_OTHER_SETTINGS = 2;
/** A command needs no folder if more than this share of its sessions ran it in the root. */
const IN_ROOT = 0.25;
const MOST_OTHER_FOLDERS = 2;
/** `cargo +nightly fmt`. */
const PICKS_TOOLCHAIN = /^\S+ \+\w/;

/** What only an installed skill or command ever had run, it says itself. The project's own checks are run under any. */
function isInsideOfSkill(runs: Action[], { classification }: Command): boolean {
  if (share(runs, ({ step }) => isInAgentFolder(step.text)) > 0.5) return true;
  const directed = runs.filter(({ step }) => step.under);
  const outside = (inside: Action[]): number => countSessions(difference(runs, inside));
  const apartFromOne = outside(commonest(directed, ({ step }) => step.under));
  return classification.check ? apartFromOne < 1 : outside(directed) < 2 || apartFromOne < countSessions(runs) / 4;
}

function isLaunched(run: Action): boolean {
  return cellsOf(run).launcher !== "" || hasRole(run.command?.classification.program ?? "", "packageManager");
}

/** One of the launchers that any agent tries is as good as another, where it worked. */
function isGuessed(run: Action): boolean {
  return passed(run) && isUsualLauncher(cellsOf(run).launcher) && isLaunched(run);
}

/** `uv run pytest` and `/opt/bin/uv run python -m pytest` start one program in one environment. */
function environmentOf(run: Action): string {
  return startOf(run)
    .replace(/^[/~]\S*\/(?=\S+ \S)|(?<=\S[ /])python3? -m /g, "")
    .replace("/ ", "/");
}

/** It is the same script however it is started. */
function isScript({ command }: Action): boolean {
  return looksLikePath(command?.classification.script ?? "");
}

/** A program that works in one folder only needs it for each of its commands, so all its runs there bear that out. */
export function inOwnFolder(ofProgram: Action[], folder: string): Action[] {
  const there = ofProgram.filter((run) => folderOf(run) === folder);
  return folder !== "" && there.length >= (1 - IN_ROOT) * ofProgram.length ? there : [];
}

/** The other folders in which it often passed, as in a repository of several packages. */
export function otherFolders(all: Action[], { model }: Form): string[] {
  const elsewhere = all.filter((run) => passed(run) && startOf(run) === startOf(model));
  return [...groupBy(elsewhere, folderOf)]
    .filter(([folder, runs]) => folder !== folderOf(model) && isPlainFolder(folder) && countSessions(runs) >= 2)
    .sort(([, a], [, b]) => countSessions(b) - countSessions(a))
    .slice(0, MOST_OTHER_FOLDERS)
    .map(([folder]) => folder);
}

/**
 * The runs in the usual folder that have the usual launcher. An agent's shell stays where the last command left it, so
 * a command that often passes in the root needs no folder.
 */
export function usualPlace(all: Action[]): { runs: Action[]; folder: string } {
  const inProject = all.filter((run) => passed(run) && !isOutsideProject(run.step.folder ?? ""));
  const inRoot = countSessions(inProject.filter((run) => folderOf(run) === ""));
  const [usual] = inRoot > Math.max(1, IN_ROOT * countSessions(inProject)) ? [] : usualRuns(inProject, folderOf);
  const folder = usual ? folderOf(usual) : "";
  const there = all.filter((run) => folderOf(run) === folder);
  const [model] = usuallyStarted(there.filter(passed));
  if (!model) return { runs: [], folder };
  const [environment, isModelGuessed] = [environmentOf(model), isGuessed(model)];
  const isAlike = (run: Action): boolean =>
    environmentOf(run) === environment || (isModelGuessed && isGuessed(run)) || (passed(run) && isScript(run));
  return { runs: there.filter(isAlike), folder };
}

export function formOf(runs: Action[], models: Action[]): Form | undefined {
  const template = templateOf(runs, models);
  const { model, settings } = template;
  return (
    model?.command && {
      model,
      command: model.command,
      settings,
      runs,
      text: textOf(template),
      hints: hintsIn(template),
    }
  );
}

export function hasNews({ command, settings, runs, text }: Form): boolean {
  // A converter does each day's other work, unless it is given the project's own settings.
  if (hasRole(command.classification.program, "fileTool")) return namesOwnFile({ key: command.key, text });
  const isEveryday = !command.classification.check && command.classification.subcommands[0] !== "run";
  const isAlways =
    runs.every((run) => hasSettings(run, settings)) &&
    !hasRole(command.classification.program, "versionControl", "packageManager");
  const isSteady = !isEveryday || countSessions(runs) >= (isAlways ? MIN_SESSIONS + 1 : MIN_SESSIONS_FOR_OPTIONS);
  return (
    (sideKindOf(command, runs) !== undefined && countSessions(runs) >= MIN_SESSIONS_FOR_OPTIONS) ||
    hasOwnName(command) ||
    PICKS_TOOLCHAIN.test(text) ||
    (hasRole(command.classification.program, "database") && /^\S+ [^<"']/.test(text)) ||
    (!isEveryday && namesOwnFile({ key: command.key, text })) ||
    settings.some((setting) => isNewsSetting(setting, command) && (isSteady || setting.role === "variable"))
  );
}

/** `others` are further runs whose sessions needed the line. */
export function isProven({ runs, text, command, hints }: Form, others: Action[] = []): boolean {
  const blanks = placeholdersIn(text).filter((blank) => !hints.has(blank));
  if (blanks.some((blank) => UNEXPLAINED_BLANK.test(blank)) || isInsideOfSkill(runs, command)) return false;
  // What one session alone typed is no part of how things run here.
  const recurs = (word: string): boolean => countSessions(runs.filter(({ step }) => step.text.includes(word))) >= 2;
  const words = text.replace(/<[\w-]+>|"[^"]*"|'[^']*'/g, " ").match(/\w+/g) ?? [];
  return (
    countSessions([...runs, ...others]) >= MIN_SESSIONS &&
    countSessions(runs.filter(passed)) >= 2 &&
    words.every(recurs)
  );
}

/**
 * A second form of a check or a program, with a value that a part of the sessions needed. A switch alone is a choice
 * that any agent makes, and one machine's folders are that machine's way to start the command.
 */
export function secondForm({ command, settings, ...usual }: Form, all: Action[]): Form | undefined {
  if (!command.classification.check && command.classification.subcommands[0] !== "run") return undefined;
  // `-F web` is `--filter web`.
  const isOther = ({ stem, value }: Pick<Cell, "stem" | "value">): boolean =>
    !settings.some((own) => own.stem === stem || (own.value === value && /\p{L}/u.test(value)));
  const tells = (cell: Form["settings"][number]): boolean =>
    isOther(cell) && cell.value !== "" && !subjectOf(cell.value) && isNewsSetting(cell, command);
  const having = bySetting(all, (cell, run) =>
    tells(cell) && settingNames(run).includes(cell.stem) ? wholeOf(cell) : [],
  );
  const isCommon = (runs: Action[]): boolean =>
    countSessions(runs) > MIN_SESSIONS && countSessions(runs) >= SECOND_FORM * countSessions(all);
  return [...having.values()]
    .filter(isCommon)
    .sort((a, b) => countSessions(b) - countSessions(a))
    .flatMap((runs) => formOf(runs, intersection(runs.filter(passed), usual.runs)) ?? [])
    .find(
      (form) =>
        form.settings.some(tells) &&
        !subjectOf(form.text) &&
        form.settings.filter(isOther).length <= MOST_OTHER_SETTINGS &&
        !form.settings.some((one) => isOther(one) && form.text.includes(`${one.stem.replace(/=?$/, "=")}<`)) &&
        isProven(form) &&
        usualPlace(form.runs).folder === usualPlace(usual.runs).folder,
    );
}
