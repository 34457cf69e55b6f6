// Whether a task runner's file defines a task, from its text alone.
import { parse } from "jsonc-parser";
import { definesTask } from "../../steps/task-files.ts";
import { names } from "../../text/word-list.ts";
import type { TaskFile } from "../../tools/ecosystem.ts";
import { hasRole } from "../../tools/index.ts";

/** Commands of the package managers' own that are typed like scripts. */
const BUILT_IN =
  names(`approve-builds deploy doctor env fetch import licenses patch-commit patch-remove self-update server setup start
  restart global check autoclean node plugin constraints stage unplug upgrade-interactive policies versions owner team`);

/** `pnpm vitest` runs a dependency's program, whose name need not be the dependency's. */
function mayBeProgram(manifest: string, task: string): boolean {
  const json = parse(manifest, [], { allowTrailingComma: true });
  return Object.keys({ ...json?.dependencies, ...json?.devDependencies }).some(
    (name) =>
      [name, ...name.split(/[/-]/)].includes(task) ||
      (name === "typescript" && task === "tsc") ||
      name.startsWith(`@${task}`),
  );
}

/** Undefined where the file does not tell, such as when it includes others. */
export function hasTaskIn(runner: string, file: TaskFile, text: string, task: string): boolean | undefined {
  const defined = definesTask(file, text, task);
  if (defined !== false || runner === "npm") return defined;
  // Turbo and its like also run the tasks of every package below.
  if (file.format === "scripts" && hasRole(runner, "taskRunner")) return undefined;
  return hasRole(runner, "packageManager") && (BUILT_IN.has(task) || mayBeProgram(text, task)) ? undefined : false;
}

/** Where mise finds tasks that are files. */
export const TASK_FOLDERS = ["mise-tasks", ".mise-tasks", "mise/tasks", ".mise/tasks", ".config/mise/tasks"];
