// The commands that a newcomer to the project would get wrong, or spend calls finding.
import type { LedgerStep } from "../../../vault-schema/episode.ts";
import { code } from "../../../vault-schema/markdown.ts";
import { countSessions, groupBy, share, unique } from "../../../vault-schema/tally.ts";
import { commandName, hidesScript } from "../../steps/command.ts";
import { isOutsideProject, isTemporary } from "../../steps/files.ts";
import { isWellKnown, stepOf } from "../../steps/index.ts";
import { actsOnRepository, FILE_TOOLS } from "../../steps/key.ts";
import { intentOf } from "../../steps/purpose.ts";
import { keywordsOf } from "../../text/keywords.ts";
import { codeSeries } from "../../text/series.ts";
import { hasRole } from "../../tools/index.ts";
import { INSTALL, UPDATE_LOCK } from "../../tools/intents.ts";
import { isInAgentFolder, isUsualLauncher } from "../news.ts";
import { type Pattern, type ProcedureStep, sightingOf } from "../pattern.ts";
import { newPattern, type Project } from "../project.ts";
import { cellsOf, startOf } from "../templates/cells.ts";
import { markSuggested } from "../templates/suggested.ts";
import { type Action, passed } from "../timeline.ts";
import type { Changes } from "../workflows/changes.ts";
import { formOf, hasNews, inOwnFolder, isProven, MIN_SESSIONS, otherFolders, secondForm, usualPlace } from "./forms.ts";
import { isPlainFolder, LONGEST_LINE, subjectOf } from "./lines.ts";
import { COMMIT, occasionOf, ofPart, ownPurposeOf, purposeOf, setUpOf } from "./wording.ts";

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
  if (intentOf(action).reads || hasRole(program, "standard", "downloader") || FILE_TOOLS.has(program)) return false;
  // A service's client may also have work to do in the checkout, such as generating types.
  return !hasRole(program, "service") || (!actsOnRepository(action.key) && !isRisky(action.step));
}

/** `programs` are the runs that passed, by how they were started. */
function patternOfStep(project: Project, all: Action[], changes: Changes, programs: Map<string, Action[]>): Pattern[] {
  const { runs: placed, folder } = usualPlace(all);
  const usual = formOf(placed, placed.filter(passed));
  if (!usual || (folder && !isPlainFolder(folder))) return [];
  // A second form never stands alone, where it would pass for the ordinary one.
  const second = [secondForm(usual, all) ?? []].flat();
  const intent = intentOf(usual.model);
  const isPlaceNews =
    !actsOnRepository(usual.model.key) &&
    ((folder && intent !== INSTALL) || !isUsualLauncher(cellsOf(usual.model).launcher));
  const occasion = occasionOf(usual, changes);
  // Any agent builds after changing code, and installs after changing a manifest. Other occasions are news.
  const isOccasionNews = occasion !== undefined && !intent.check && intent !== INSTALL && intent !== UPDATE_LOCK;
  const isOwnNews = isOccasionNews || hasNews(usual) || second.length > 0;
  const isNews = isPlaceNews || isOwnNews;
  // A session in which it failed in another place or form needed the line too.
  const others = [
    ...all.filter(({ step }) => step.outcome === "failed"),
    ...inOwnFolder(programs.get(startOf(usual.model)) ?? [], folder),
  ];
  const forms = isNews && isProven(usual, others) ? [usual, ...second] : [];
  const [first] = forms;
  const command = first?.command;
  const folders = first && folder ? [folder, ...otherFolders(all, first)] : [];
  const purpose = first && ofPart(purposeOf(first), folders, project.actions);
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
  const sightings = (countSessions(runs) < MIN_SESSIONS ? unique([...runs, ...others]) : runs).map((action) =>
    sightingOf(action.entry, action.session, counted.has(action) ? [{ number: setUp.length + 1, action }] : []),
  );
  const words = [
    purpose,
    ...(occasion ? [", ", ...occasion] : []),
    ": ",
    ...setUp.flatMap(({ text }) => [code(text), ", then "]),
    ...codeSeries(texts, "or"),
    ...second.slice(0, texts.length - 1).flatMap((form) => ownPurposeOf(form, `${purpose} ${first.text}`)),
    ...(folder
      ? [
          " in ",
          ...codeSeries(
            folders.map((one) => `${one}/`),
            "or",
          ),
        ]
      : []),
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
  /** The commands that they spell out. */
  shown: ProcedureStep[];
  /** The steps that were taken as a part of a workflow or a cure. */
  explained: Set<Action>;
  /** The steps of workflows that wait for the person. No piece of one but its tests goes out ahead of it. */
  held: Set<Action>;
}

function isToldBy({ kind, key, text, folder }: ProcedureStep, shown: ProcedureStep): boolean {
  const isIncluded = (word: string): boolean =>
    word.startsWith("<") || `${shown.text} ${key}`.split(" ").includes(word);
  const isCovered =
    key === shown.key && (folder === undefined || folder === shown.folder) && text.split(" ").every(isIncluded);
  // What waits for the person tells no agent of a harmless form.
  return isCovered && (isRisky({ kind, text }) || !isRisky(shown));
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
  const steps = project.steps.map((runs) => runs.filter(mayBeProjects));
  const programs = groupBy(steps.flat().filter(passed), startOf);
  const patterns = steps
    .filter((runs) => isOftenAlone(runs.filter(passed), told))
    .flatMap((runs) => patternOfStep(project, runs, changes, programs))
    .filter(({ steps }) => !told.shown.some((other) => steps.every((step) => isToldBy(step, other))))
    .sort(
      (a, b) => b.merits.specificity - a.merits.specificity || countSessions(b.sightings) - countSessions(a.sightings),
    );
  const best = patterns.filter(
    (pattern, index) => !patterns.slice(0, index).some((other) => areRivals(pattern, other)),
  );
  const risky = best.filter(({ steps }) => steps.some(isRisky));
  return best.filter((pattern) => !risky.slice(MOST_RISKY).includes(pattern));
}
