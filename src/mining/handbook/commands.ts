// The commands that a newcomer to the project would get wrong, or spend calls finding.
import { difference, intersection } from "es-toolkit/array";
import type { LedgerStep } from "../../../vault-schema/episode.ts";
import { code } from "../../../vault-schema/markdown.ts";
import { commonest, countSessions, groupBy, share, unique } from "../../../vault-schema/tally.ts";
import { type Command, commandName, hidesScript } from "../../steps/command.ts";
import { isOutsideProject, isTemporary, looksLikePath } from "../../steps/files.ts";
import { isWellKnown, placeholdersIn, stepOf } from "../../steps/index.ts";
import { actsOnRepository } from "../../steps/key.ts";
import { intentOf } from "../../steps/purpose.ts";
import { keywordsOf } from "../../text/keywords.ts";
import { codeSeries } from "../../text/series.ts";
import { hasRole } from "../../tools/index.ts";
import { INSTALL, UPDATE_LOCK } from "../../tools/intents.ts";
import { hasOwnName, isInAgentFolder, isNewsSetting, isUsualLauncher, namesOwnFile } from "../news.ts";
import { type Pattern, type ProcedureStep, sightingOf } from "../pattern.ts";
import { newPattern, type Project } from "../project.ts";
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
import { markSuggested } from "../templates/suggested.ts";
import { templateOf, textOf } from "../templates/template.ts";
import { type Action, passed } from "../timeline.ts";
import type { Changes } from "../workflows/changes.ts";
import { isPlainFolder, LONGEST_LINE, subjectOf } from "./lines.ts";
import {
  COMMIT,
  type Form,
  hasSettings,
  hintsIn,
  MIN_SESSIONS_FOR_OPTIONS,
  occasionOf,
  ownPurposeOf,
  purposeOf,
  setUpOf,
  sideKindOf,
  UNEXPLAINED_BLANK,
} from "./wording.ts";

const MIN_SESSIONS = 3;
/** A second form of a command needs this share of its sessions. */
const SECOND_FORM = 0.15;
/** With more options of its own, a second form does something else. */
const MOST_OTHER_SETTINGS = 2;
/** A command needs no folder if more than this share of its sessions ran it in the root. */
const IN_ROOT = 0.25;
/** How much news a stock command has, of which only the folder is not known. The tests are told in any case. */
const ONLY_FOLDER = 0.5;
/** Each waits for the person, whose time is worth more than a command that agents have found before. */
const MOST_RISKY = 2;

const ASKS_VERSION = /^-(?:v?Vv?|-?version)$/;

const isRisky = (step: Pick<LedgerStep, "kind" | "text">): boolean => stepOf(step).risks().length > 0;

/** Looking around, moving files and version control are the same in every project, apart from how a commit is made. */
function mayBeProjects(action: Action): boolean {
  if (!action.command || action.step.outcome === "refused" || hidesScript(action)) return false;
  const { program, script, argv, subcommands } = action.command.classification;
  const started = script ?? argv[0] ?? "";
  if (ASKS_VERSION.test(argv.slice(1).join(" ")) || isTemporary(started) || isInAgentFolder(started)) return false;
  if (script !== undefined) return !isOutsideProject(script);
  if (hasRole(program, "versionControl")) return action.key === COMMIT;
  // How to reach the project's database is worth knowing, even to look.
  if (hasRole((action.command.inner ?? action.command).classification.program, "database")) return true;
  // An unknown program before a well-known one is a wrapper.
  if (hasRole(subcommands[0] ?? "", "versionControl", "service") && !isWellKnown(program)) return false;
  if (intentOf(action).reads || hasRole(program, "standard", "fileTool", "downloader")) return false;
  // A service's client may also have work to do in the checkout, such as generating types.
  return !hasRole(program, "service") || (!actsOnRepository(action.key) && !isRisky(action.step));
}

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

/**
 * The runs in the usual folder that have the usual launcher. An agent's shell stays where the last command left it, so
 * a command that often passes in the root needs no folder.
 */
function usualPlace(all: Action[]): { runs: Action[]; folder: string } {
  const inProject = all.filter((run) => passed(run) && !isOutsideProject(run.step.folder ?? ""));
  const inRoot = countSessions(inProject.filter((run) => folderOf(run) === ""));
  const [usual] = inRoot > Math.max(1, IN_ROOT * countSessions(inProject)) ? [] : usualRuns(inProject, folderOf);
  const folder = usual ? folderOf(usual) : "";
  const there = all.filter((run) => folderOf(run) === folder);
  const [model] = usuallyStarted(there.filter(passed));
  // One of the launchers that any agent tries is as good as another, where it worked.
  const isGuessed = (run: Action): boolean => passed(run) && isUsualLauncher(cellsOf(run).launcher) && isLaunched(run);
  const isAlike = (run: Action): boolean =>
    model !== undefined &&
    (environmentOf(run) === environmentOf(model) ||
      (isGuessed(run) && isGuessed(model)) ||
      (passed(run) && isScript(run)));
  return { runs: there.filter(isAlike), folder };
}

function formOf(runs: Action[], models: Action[]): Form | undefined {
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

function hasNews({ command, settings, runs, text }: Form): boolean {
  const isEveryday = !command.classification.check && command.classification.subcommands[0] !== "run";
  const isAlways =
    runs.every((run) => hasSettings(run, settings)) &&
    !hasRole(command.classification.program, "versionControl", "packageManager");
  const isSteady = !isEveryday || countSessions(runs) >= (isAlways ? MIN_SESSIONS + 1 : MIN_SESSIONS_FOR_OPTIONS);
  return (
    (sideKindOf(command, runs) !== undefined && countSessions(runs) >= MIN_SESSIONS_FOR_OPTIONS) ||
    hasOwnName(command) ||
    (hasRole(command.classification.program, "database") && /^\S+ [^<"']/.test(text)) ||
    (!isEveryday && namesOwnFile({ key: command.key, text })) ||
    settings.some((setting) => isNewsSetting(setting, command) && (isSteady || setting.role === "variable"))
  );
}

/** `astray` are the runs that failed in another place or form. Each is a session that needed the line. */
function isProven({ runs, text, command, hints }: Form, astray: Action[] = []): boolean {
  const blanks = placeholdersIn(text).filter((blank) => !hints.has(blank));
  if (blanks.some((blank) => UNEXPLAINED_BLANK.test(blank)) || isInsideOfSkill(runs, command)) return false;
  // What one session alone typed is no part of how things run here.
  const recurs = (word: string): boolean => countSessions(runs.filter(({ step }) => step.text.includes(word))) >= 2;
  const words = text.replace(/<[\w-]+>|"[^"]*"|'[^']*'/g, " ").match(/\w+/g) ?? [];
  return (
    countSessions([...runs, ...astray]) >= MIN_SESSIONS &&
    countSessions(runs.filter(passed)) >= 2 &&
    words.every(recurs)
  );
}

/**
 * A second form of a check or a program, with a value that a part of the sessions needed. A switch alone is a choice
 * that any agent makes, and one machine's folders are that machine's way to start the command.
 */
function secondForm({ command, settings, ...usual }: Form, all: Action[]): Form | undefined {
  if (!command.classification.check && command.classification.subcommands[0] !== "run") return undefined;
  const isOther = ({ stem }: Pick<Cell, "stem">): boolean => !settings.some((own) => own.stem === stem);
  const tells = (cell: Form["settings"][number]): boolean =>
    isOther(cell) && cell.value !== "" && !subjectOf(cell.value) && isNewsSetting(cell, command);
  const having = bySetting(all, (cell) => (tells(cell) ? wholeOf(cell) : []));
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

function patternOfStep(project: Project, all: Action[], changes: Changes): Pattern[] {
  const { runs: placed, folder } = usualPlace(all);
  const usual = formOf(placed, placed.filter(passed));
  if (!usual || (folder && !isPlainFolder(folder))) return [];
  // A second form never stands alone, where it would pass for the ordinary one.
  const second = [secondForm(usual, all) ?? []].flat();
  const isPlaceNews = !actsOnRepository(usual.model.key) && (folder || !isUsualLauncher(cellsOf(usual.model).launcher));
  const occasion = occasionOf(usual, changes);
  // Any agent builds after changing code, and installs after changing a manifest. Other occasions are news.
  const intent = intentOf(usual.model);
  const isOccasionNews = occasion !== undefined && !intent.check && intent !== INSTALL && intent !== UPDATE_LOCK;
  const isOwnNews = isOccasionNews || hasNews(usual) || second.length > 0;
  const isNews = isPlaceNews || isOwnNews;
  const forms =
    isNews &&
    isProven(
      usual,
      all.filter(({ step }) => step.outcome === "failed"),
    )
      ? [usual, ...second]
      : [];
  const [first] = forms;
  const command = first?.command;
  const purpose = first && purposeOf(first);
  if (!first || !command || !purpose) return [];

  const [{ key }, name] = [first.model, commandName(command)];
  const texts = forms.map(({ text, runs }) => markSuggested(text, runs));
  while (texts.length > 0 && texts.join().length + purpose.length > LONGEST_LINE) texts.pop();
  const runs = unique(forms.slice(0, texts.length).flatMap((form) => form.runs));
  // A check that fails has done its job. The form is in doubt only where a session never got it to pass.
  const tried = [
    ...groupBy(
      runs.filter(({ step }) => step.outcome !== "unknown"),
      ({ session }) => session,
    ).values(),
  ];
  const hasPassedLately = tried.slice(-MIN_SESSIONS).some((own) => own.some(passed));
  const setUp = setUpOf(first);
  // Only the usual form is counted: to run one form is not to skip the other.
  const counted = new Set(first.runs);
  const sightings = runs.map((action) =>
    sightingOf(action.entry, action.session, counted.has(action) ? [{ number: setUp.length + 1, action }] : []),
  );
  const words = [
    purpose,
    ...(occasion ? [", ", ...occasion] : []),
    ": ",
    ...setUp.flatMap(({ text }) => [code(text), ", then "]),
    ...codeSeries(texts, "or"),
    ...second.slice(0, texts.length - 1).flatMap((form) => ownPurposeOf(form, `${purpose} ${first.text}`)),
    ...(folder ? [" in ", code(`${folder}/`)] : []),
    ...[...first.hints].flatMap(([blank, hint]) => [` (${blank.slice(1, -1)}: `, ...hint, ")"]),
  ];
  const pattern = newPattern(project, "repeated-workflow", [`command ${key}`], {
    title: purpose,
    trigger: key === COMMIT ? ["only when asked to commit"] : ["before running ", code(name)],
    line: { section: "commands", words, about: subjectOf(texts.join(" ")) },
    steps: [
      ...setUp,
      ...texts.map(
        (text, index): ProcedureStep => ({
          kind: "shell",
          key,
          name,
          text,
          folder: folder || undefined,
          label: [index === 0 ? purpose : "Or"],
          specificity: 1,
        }),
      ),
    ],
    sightings,
    doubts: hasPassedLately ? [] : ["it has not passed lately"],
    merits: {
      consistency: 1,
      success: share(tried, (own) => own.some(passed)),
      recency: 1,
      specificity: isOwnNews || !folder || command.classification.check === "test" ? 1 : ONLY_FOLDER,
    },
  });
  return texts.length > 0 ? [pattern] : [];
}

/** What traps and skills say already, and a line of its own would say a second time. */
interface Told {
  cures: ProcedureStep[];
  /** The steps that were taken as a part of a workflow or a cure. */
  explained: Set<Action>;
  /** The steps of workflows that wait for the person. No piece of one but its tests goes out ahead of it. */
  held: Set<Action>;
}

function isToldBy({ kind, key, text, folder }: ProcedureStep, cure: ProcedureStep): boolean {
  const isInCure = (word: string): boolean => word.startsWith("<") || cure.text.split(" ").includes(word);
  const isShown =
    key === cure.key && (folder === undefined || folder === cure.folder) && text.split(" ").every(isInCure);
  // A cure that waits for the person tells no agent of a harmless form.
  return isShown && (isRisky({ kind, text }) || !isRisky(cure));
}

function isOftenAlone(runs: Action[], { explained, held }: Told): boolean {
  const alone = runs.filter((run) => !explained.has(run));
  return countSessions(alone.filter((run) => !held.has(run))) >= 2 && alone.length >= runs.length / 2;
}

/** The first only tells the folder that the second tells, for the same toolchain or for a plain build. */
function isSameNews(a: Pattern, b: Pattern): boolean {
  const [own, other] = [a, b].map(({ steps }) => steps.at(-1));
  const isImplied = own?.key.split(" ", 1)[0] === other?.key.split(" ", 1)[0] || own?.key.endsWith(" build") === true;
  return a.merits.specificity === ONLY_FOLDER && own?.folder === other?.folder && isImplied;
}

/** Two commands for one purpose in one place would leave the agent to choose. One title may add the program's name. */
function areRivals(a: Pattern, b: Pattern): boolean {
  const [own, other] = [a, b].map(({ title, steps }) => {
    const typed = keywordsOf(steps.map(({ key }) => key.split(" ", 1)[0]).join(" "));
    return `${[...keywordsOf(title)].filter((word) => !typed.has(word)).sort()} ${steps.at(-1)?.folder}`;
  });
  return (
    isSameNews(a, b) || own === other || (a.title === b.title && a.steps.at(-1)?.folder === b.steps.at(-1)?.folder)
  );
}

export function findCommands(project: Project, changes: Changes, told: Told): Pattern[] {
  const patterns = project.steps
    .map((runs) => runs.filter(mayBeProjects))
    .filter((runs) => countSessions(runs) >= MIN_SESSIONS && isOftenAlone(runs.filter(passed), told))
    .flatMap((runs) => patternOfStep(project, runs, changes))
    .filter(({ steps }) => !told.cures.some((cure) => steps.every((step) => isToldBy(step, cure))))
    .sort(
      (a, b) => b.merits.specificity - a.merits.specificity || countSessions(b.sightings) - countSessions(a.sightings),
    );
  const best = patterns.filter(
    (pattern, index) => !patterns.slice(0, index).some((other) => areRivals(pattern, other)),
  );
  const risky = best.filter(({ steps }) => steps.some(isRisky));
  return best.filter((pattern) => !risky.slice(MOST_RISKY).includes(pattern));
}
