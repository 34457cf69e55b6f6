// Where a program runs here, and through what. That holds for all its uses, also where no single one of them recurs.
import { code, type Phrase } from "../../../vault-schema/markdown.ts";
import { countSessions, groupBy, share, unique } from "../../../vault-schema/tally.ts";
import { plainName } from "../../steps/corrected.ts";
import { actsOnRepository } from "../../steps/key.ts";
import { hasRole } from "../../tools/index.ts";
import { MIN_RECURRENCE } from "../discover/candidate.ts";
import { isInAgentFolder, isUsualLauncher } from "../news.ts";
import { type Pattern, sightingOf } from "../pattern.ts";
import { newPattern, type Project } from "../project.ts";
import { cellsOf, folderOf, programAt, usualRuns } from "../templates/cells.ts";
import { markSuggested } from "../templates/suggested.ts";
import { type Action, passed } from "../timeline.ts";
import { isPlainFolder } from "./lines.ts";

/** The share of the sessions in which the program passed at all. */
const USUAL = 0.6;

/** A part of a project may have its own interpreter, or its own way to be built and checked. */
function isToolOfCode({ command, key, step }: Action): boolean {
  if (!command || actsOnRepository(key) || isInAgentFolder(step.text) || command.inner) return false;
  const { program, check } = command.classification;
  return check !== undefined || hasRole(plainName(program), "interpreter");
}

/** The words up to the program, with the variables that every run had. */
function startAsTyped([model, ...others]: Action[]): string {
  const words = model?.command?.words.slice(0, programAt(model.command) + 1) ?? [];
  const isSteady = (raw: string): boolean => others.every(({ step }) => step.text.includes(raw));
  return words.flatMap(({ role, raw }) => (role === "fixed" || !isSteady(raw) ? [] : raw)).join(" ");
}

/** It picks the versions of tools. Any other wrapper may bring credentials, which not every use should have. */
function isLocalLauncher(launcher: string): boolean {
  const [first = ""] = launcher.split(" ");
  const isInProject = first.endsWith("/") && isPlainFolder(first);
  return isInProject || hasRole(first, "installer", "projectTool", "packageManager", "toolchain", "taskRunner");
}

function placePattern(project: Project, program: string, all: Action[], told: Pattern[]): Pattern[] {
  const folder = folderOf(usualRuns(all, folderOf)[0] as Action);
  const runs = usualRuns(
    all.filter((run) => folderOf(run) === folder),
    (run) => cellsOf(run).launcher,
  );
  const [model] = runs;
  const sessions = countSessions(runs);
  if (!model || sessions < Math.max(MIN_RECURRENCE, USUAL * countSessions(all))) return [];
  const { launcher } = cellsOf(model);
  const isLaunched = !isUsualLauncher(launcher) && isLocalLauncher(launcher);
  // An interpreter runs wherever the shell happens to be.
  const needsFolder =
    isPlainFolder(folder) &&
    runs.every(({ command }) => command?.classification.check) &&
    all.every((run) => folderOf(run) === folder);
  if (!(isLaunched || (needsFolder && launcher === ""))) return [];
  // One step has a line of its own, with its options.
  if (unique(runs.map(({ key }) => key)).length < 2 || share(runs, ({ step }) => !!step.under) === 1) return [];
  const isTold = told.some(({ steps }) =>
    steps.some((step) => (isLaunched ? step.text.includes(launcher) : step.folder === folder)),
  );
  if (isTold) return [];

  const text = markSuggested(startAsTyped(runs), runs);
  const where: Phrase[] = needsFolder ? [" in ", code(`${folder}/`)] : [];
  const words = ["Run ", code(program), ...(text !== program ? [" as ", code(text)] : []), ...where, "."];
  return [
    newPattern(project, "repeated-workflow", [`program ${program}`], {
      title: `Run ${program}`,
      trigger: ["before running ", code(program)],
      line: { section: "commands", words },
      steps: [
        {
          kind: "shell",
          key: program,
          name: program,
          text,
          folder: needsFolder ? folder : undefined,
          label: [],
          specificity: 1,
        },
      ],
      sightings: runs.map(({ entry, session }) => sightingOf(entry, session)),
      merits: { consistency: sessions / countSessions(all), success: 1, recency: 1, specificity: 1 },
    }),
  ];
}

/** `told` are the lines that the handbook has anyway. */
export function findPlaces(project: Project, told: Pattern[]): Pattern[] {
  const runs = project.actions.filter((action) => passed(action) && isToolOfCode(action));
  const byProgram = groupBy(runs, ({ command }) => plainName(command?.classification.program ?? ""));
  return [...byProgram].flatMap(([program, own]) => placePattern(project, program, own, told));
}
