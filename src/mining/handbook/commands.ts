// The commands that a newcomer to the project would get wrong, or spend calls finding.
import { difference, intersection } from "es-toolkit/array";
import { code } from "../../../vault-schema/markdown.ts";
import { commonest, countSessions, groupBy, share, unique } from "../../../vault-schema/tally.ts";
import { type Command, commandName, hidesScript } from "../../steps/command.ts";
import { isOutsideProject, isTemporary } from "../../steps/files.ts";
import { isWellKnown, stepOf } from "../../steps/index.ts";
import { intentOf } from "../../steps/purpose.ts";
import { keywordsOf } from "../../text/keywords.ts";
import { codeSeries } from "../../text/series.ts";
import { hasRole } from "../../tools/index.ts";
import { hasOwnName, isInAgentFolder, isNewsPart, isUsualLauncher } from "../news.ts";
import { type Pattern, type ProcedureStep, sightingOf } from "../pattern.ts";
import { newPattern, type Project } from "../project.ts";
import { markSuggested } from "../templates/suggested.ts";
import { type Action, passed } from "../timeline.ts";
import type { Changes } from "../workflows/changes.ts";
import { type Form, formOf, type Used, type UsualPart, usualParts } from "./forms.ts";
import { LONGEST_LINE, subjectOf } from "./lines.ts";
import { COMMIT, MIN_SESSIONS_FOR_OPTIONS, occasionOf, purposeOf, setUpOf, sideKindOf } from "./wording.ts";

const MIN_SESSIONS = 3;
/** A second form of a command needs this share of its sessions. */
const SECOND_FORM = 0.15;
/** Each waits for the person, whose time is worth more than a command that agents have found before. */
const MOST_RISKY = 2;

const UNEXPLAINED_BLANK = /<(?:name|value)>/;

/** Looking around, moving files and version control are the same in every project, apart from how a commit is made. */
function mayBeProjects(action: Action): boolean {
  if (!action.command || action.step.outcome === "refused" || hidesScript(action)) return false;
  const { program, script, argv, subcommands } = action.command.classification;
  const started = script ?? argv[0] ?? "";
  if (isTemporary(started) || isInAgentFolder(started)) return false;
  if (script !== undefined) return !isOutsideProject(script);
  if (hasRole(program, "versionControl")) return action.key === COMMIT;
  // How to reach the project's database is worth knowing, even to look.
  if (hasRole((action.command.inner ?? action.command).classification.program, "database")) return true;
  // An unknown program before a well-known one is a wrapper.
  if (hasRole(subcommands[0] ?? "", "versionControl", "service") && !isWellKnown(program)) return false;
  return !intentOf(action).reads && !hasRole(program, "standard", "fileTool", "downloader", "service");
}

/** What only an installed skill or command ever had run, it says itself. The project's own checks are run under any. */
function isInsideOfSkill(runs: Action[], { classification }: Command): boolean {
  if (share(runs, ({ step }) => isInAgentFolder(step.text)) > 0.5) return true;
  const directed = runs.filter(({ step }) => step.under);
  const outside = (inside: Action[]): number => countSessions(difference(runs, inside));
  const apartFromOne = outside(commonest(directed, ({ step }) => step.under));
  return classification.check ? apartFromOne < 1 : outside(directed) < 2 || apartFromOne < countSessions(runs) / 4;
}

interface Place {
  /** The runs in the usual folder that have the usual launcher. */
  runs: Action[];
  folder: string | undefined;
  isNews: boolean;
}

/** An agent's shell stays where the last command left it, so a command that often passes in the root needs no folder. */
function usualPlace(all: Action[]): Place {
  const inProject = all.filter((run) => passed(run) && !isOutsideProject(run.step.folder ?? ""));
  const folders = usualParts(inProject).filter(({ kind }) => kind === "folder");
  const inRoot = folders.find(({ text }) => text === "")?.share ?? 0;
  const folder = inRoot > 0.25 ? undefined : folders[0]?.text;
  const there = folder ? all.filter(({ step }) => step.folder === folder) : all;
  const launcher = usualParts(there.filter(passed)).find(({ kind }) => kind === "launcher")?.text;
  const runs = usualParts(there).find(({ kind, text }) => kind === "launcher" && text === launcher)?.runs ?? [];
  const isVersionControl = hasRole(all[0]?.command?.classification.program ?? "", "versionControl");
  return { runs, folder, isNews: !isVersionControl && (Boolean(folder) || !isUsualLauncher(launcher ?? "")) };
}

function hasNews({ model, parts }: Form, runs: Action[]): boolean {
  const { command } = model;
  if (!command) return false;
  const isEveryday = !command.classification.check && command.classification.subcommands[0] !== "run";
  const isAlways =
    parts.every((part) => part.runs.length === runs.length) &&
    !hasRole(command.classification.program, "versionControl", "packageManager");
  const isSteady = !isEveryday || countSessions(runs) >= (isAlways ? MIN_SESSIONS + 1 : MIN_SESSIONS_FOR_OPTIONS);
  return (
    sideKindOf(command, runs) !== undefined ||
    hasOwnName(command) ||
    parts.some((part) => isNewsPart(part, command) && (isSteady || part.kind === "variable"))
  );
}

function isProven({ runs, text, model: { command } }: Used): boolean {
  if (!command || UNEXPLAINED_BLANK.test(text) || isInsideOfSkill(runs, command)) return false;
  return countSessions(runs) >= MIN_SESSIONS && countSessions(runs.filter(passed)) >= 2;
}

/** A second form of a check or a program, with an option that a part of the sessions needed. */
function secondForm(usual: Used, all: Action[]): Used | undefined {
  const { command } = usual.model;
  if (!command?.classification.check && command?.classification.subcommands[0] !== "run") return undefined;
  const isOther = (part: UsualPart): boolean =>
    isNewsPart(part, command) && !usual.parts.some(({ name }) => name === part.name);
  const { runs = [] } =
    usualParts(all).find(
      (part) => part.share >= SECOND_FORM && countSessions(part.runs) > MIN_SESSIONS && isOther(part),
    ) ?? {};
  const form = formOf(runs, intersection(runs.filter(passed), usual.runs));
  if (!form || form.text === usual.text || !hasNews(form, runs)) return undefined;
  return usualPlace(runs).folder === usualPlace(usual.runs).folder ? { ...form, runs } : undefined;
}

function patternOfStep(project: Project, all: Action[], changes: Changes): Pattern[] {
  const { runs: placed, folder, isNews: isPlaceNews } = usualPlace(all);
  const found = formOf(placed, placed.filter(passed));
  if (!found) return [];
  const usual = { ...found, runs: placed };
  // A second form never stands alone, where it would pass for the ordinary one.
  const second = [secondForm(usual, all) ?? []].flat().filter(isProven);
  const isNews = isPlaceNews || hasNews(usual, placed) || second.length > 0;
  const forms = isNews && isProven(usual) ? [usual, ...second] : [];
  const [first] = forms;
  const command = first?.model.command;
  const purpose = first && purposeOf(first.runs, first);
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
  const [occasion, setUp] = [occasionOf(first, changes), setUpOf(first)];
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
    ...(folder ? [" in ", code(`${folder}/`)] : []),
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
          folder,
          label: [index === 0 ? purpose : "Or"],
          specificity: 1,
        }),
      ),
    ],
    sightings,
    doubts: hasPassedLately ? [] : ["it has not passed lately"],
    merits: { consistency: 1, success: share(tried, (own) => own.some(passed)), recency: 1, specificity: 1 },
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

function isToldBy({ key, text, folder }: ProcedureStep, cure: ProcedureStep): boolean {
  const isInCure = (word: string): boolean => word.startsWith("<") || cure.text.split(" ").includes(word);
  return key === cure.key && (folder === undefined || folder === cure.folder) && text.split(" ").every(isInCure);
}

function isOftenAlone(runs: Action[], { explained, held }: Told): boolean {
  const alone = runs.filter((run) => !explained.has(run));
  return countSessions(alone.filter((run) => !held.has(run))) >= 2 && alone.length >= runs.length / 2;
}

/** Two commands for one purpose in one place would leave the agent to choose. One title may add the program's name. */
function areRivals(a: Pattern, b: Pattern): boolean {
  const [own, other] = [a, b].map(({ title, steps }) => {
    const typed = keywordsOf(steps.map(({ key }) => key.split(" ", 1)[0]).join(" "));
    return `${[...keywordsOf(title)].filter((word) => !typed.has(word)).sort()} ${steps.at(-1)?.folder}`;
  });
  return own === other;
}

export function findCommands(project: Project, changes: Changes, told: Told): Pattern[] {
  const patterns = [...groupBy(project.lines.flat().filter(mayBeProjects), ({ key }) => key).values()]
    .filter((runs) => countSessions(runs) >= MIN_SESSIONS && isOftenAlone(runs.filter(passed), told))
    .flatMap((runs) => patternOfStep(project, runs, changes))
    .filter(({ steps }) => !told.cures.some((cure) => steps.every((step) => isToldBy(step, cure))))
    .sort((a, b) => countSessions(b.sightings) - countSessions(a.sightings));
  const best = patterns.filter(
    (pattern, index) => !patterns.slice(0, index).some((other) => areRivals(pattern, other)),
  );
  const risky = best.filter(({ steps }) => steps.some((step) => stepOf(step).risks().length > 0));
  return best.filter((pattern) => !risky.slice(MOST_RISKY).includes(pattern));
}
