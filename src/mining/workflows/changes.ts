// What was changed before a run: the occasion of a habit, or of a step that only some runs take.
import { code, type Phrase } from "../../../vault-schema/markdown.ts";
import { bestBy, groupBy, unique } from "../../../vault-schema/tally.ts";
import { hidesScript } from "../../steps/command.ts";
import { isOutsideProject } from "../../steps/files.ts";
import type { Run } from "../discover/candidate.ts";
import { type Action, isEdit } from "../timeline.ts";

/** In actions. */
const LOOK_BACK = 12;
const PLAIN_PATH = /^\.?\w[\w./-]*$/;

/** How many of a project's tasks changed a file with each trait, and how many changed any. */
export interface Changes {
  tasks: number;
  byTrait: Map<string, number>;
}

export function startOf(run: Run): Action {
  const commands = [...run.taken.values()].filter((action) => !isEdit(action));
  return bestBy(commands, ({ index }) => -index) ?? run.anchor;
}

function shortlyBefore(run: Run, acrossPrompts = false): Action[] {
  const lookBack = acrossPrompts ? 4 * LOOK_BACK : LOOK_BACK;
  const { line, index, opening } = startOf(run);
  return line.slice(Math.max(0, index - lookBack), index).filter((one) => acrossPrompts || one.opening === opening);
}

/** The project's files that were changed shortly before a run. */
export function editsBefore(run: Run, acrossPrompts = false): string[] {
  const edits = shortlyBefore(run, acrossPrompts).filter(isEdit);
  return unique(edits.map(({ step }) => step.text)).filter((path) => !isOutsideProject(path));
}

/** Agents also edit through inline scripts, and the ledger cannot say which files those changed. */
export function mayFollowUnseenEdit(run: Run): boolean {
  return shortlyBefore(run).some(hidesScript);
}

/** A file's path, its name, its folders from the nearest (`app/models/`) and its kind (`*.rb`). */
export function traitsOf(paths: string[]): string[] {
  const traits = new Set<string>();
  for (const path of paths.filter((each) => PLAIN_PATH.test(each))) {
    const nameAt = path.lastIndexOf("/") + 1;
    traits.add(path).add(path.slice(nameAt));
    for (let end = nameAt; end > 0; end = path.lastIndexOf("/", end - 2) + 1) traits.add(path.slice(0, end));
    const dot = path.lastIndexOf(".");
    if (dot > nameAt) traits.add(`*${path.slice(dot)}`);
  }
  return [...traits];
}

export function isKind(trait: string): boolean {
  return trait.startsWith("*");
}

/** "files under `app/models/`" */
export function filesWith(trait: string): Phrase[] {
  if (isKind(trait)) return [code(trait.slice(1)), " files"];
  return trait.endsWith("/") ? ["files under ", code(trait)] : [code(trait)];
}

export function countTraits(traits: string[][]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const own of traits) for (const trait of own) counts.set(trait, (counts.get(trait) ?? 0) + 1);
  return counts;
}

export function changesOf(actions: Action[]): Changes {
  const tasks = [...groupBy(actions.filter(isEdit), ({ opening }) => opening).values()];
  return {
    tasks: tasks.length,
    byTrait: countTraits(tasks.map((edits) => traitsOf(edits.map(({ step }) => step.text)))),
  };
}
