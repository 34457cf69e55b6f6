// What a package script, a task or a shell script of the project does, read from its checkout.
import { posix } from "node:path";
import { hasRole } from "../tools/index.ts";
import { type Action, actionsOf, operandsOf } from "./actions.ts";
import { readTask, taskFileOf } from "./task-files.ts";

/** The text of a file, by its path from the project's root. */
export type ReadFile = (path: string) => string | undefined;

export interface Recipe {
  /** The file that it stands in. */
  file: string;
  /** Shell source. */
  source: string;
}

/** Scripts call scripts, but seldom deeper than this. */
const DEEPEST = 6;

function optionValue({ argv }: Action, option: RegExp): string | undefined {
  const words = argv.flatMap((word) => (word.startsWith("--") ? word.split("=") : word));
  return words.find((_, index) => option.test(words[index - 1] ?? ""));
}

function taskRecipes(action: Action, folder: string, readFile: ReadFile): Recipe[] {
  const kind = taskFileOf(action.program);
  if (!kind) return [];
  const takesSeveral = /^(?:make|just|taskfile)$/.test(kind.format);
  const named = takesSeveral ? optionValue(action, /^(?:-f|--(?:make|just)?file)$/) : undefined;
  const paths = (named ? [named] : kind.files).map((name) => posix.join(folder, name));
  const file = paths.find((path) => readFile(path) !== undefined);
  if (file === undefined) return [];
  const targets = operandsOf(action).filter((word) => !word.includes("=") && word !== named);
  const given = takesSeveral ? targets : [action.script ?? action.subcommands[0] ?? ""];
  const tasks = new Set(given.length > 0 ? given : [""]);
  const [text, lines] = [readFile(file) ?? "", [] as string[]];
  // The set grows while it is walked.
  for (const task of tasks) {
    const found = readTask(kind, text, task);
    lines.push(...(found?.lines ?? []));
    for (const needed of found?.needs ?? []) tasks.add(needed);
  }
  return lines.filter((line) => line.trim() !== "").map((source) => ({ file, source }));
}

function scriptRecipes({ program, script, argv }: Action, folder: string, readFile: ReadFile): Recipe[] {
  const path = script ?? (argv[0]?.includes("/") ? argv[0] : undefined);
  if (path === undefined) return [];
  // A script names its neighbours from its own folder or from the root, through a variable.
  const file = posix.join(folder, path.replace(/^\$(?:\{?\w+\}?|\(.*\))\//, ""));
  const source = readFile(file)?.replace(/\r|^\uFEFF/g, "");
  const isShell =
    hasRole(program, "shell") ||
    /\.(?:(?:ba|z)?sh|ps1|bat|cmd)$/i.test(file) ||
    /^#!.*\b(?:ba|z|da)?sh\b/.test(source ?? "");
  return source !== undefined && isShell ? [{ file, source }] : [];
}

/** All that a command runs through the project's scripts and tasks, when it is started in `folder`. */
export function recipesOf(command: string, folder: string, readFile: ReadFile): Recipe[] {
  const found = new Map<string, Recipe>();
  function follow(source: string, from: string[], depth: number): void {
    for (const action of actionsOf(source).actions.filter(({ harmless }) => !harmless)) {
      const moves = [action.command.folder, optionValue(action, /^(?:-C|--prefix|--cwd|--dir|--directory)$/)];
      for (const start of from) {
        const here = posix.join(start, ...moves.map((move) => (move === undefined || /[$`]/.test(move) ? "." : move)));
        for (const recipe of [...taskRecipes(action, here, readFile), ...scriptRecipes(action, here, readFile)]) {
          const key = `${recipe.file}\n${recipe.source}`;
          if (found.has(key)) continue;
          found.set(key, recipe);
          if (depth < DEEPEST) follow(recipe.source, [...new Set([here, posix.dirname(recipe.file)])], depth + 1);
        }
      }
    }
  }
  follow(command, [folder], 0);
  return [...found.values()];
}
