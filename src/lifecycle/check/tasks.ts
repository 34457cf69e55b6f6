// Whether a task runner's file defines a task, from its text alone.
import { parse } from "jsonc-parser";
import { names } from "../../shell/command.ts";

/** Undefined where the file does not tell, such as when it includes others. */
type Defines = (text: string, task: string) => boolean | undefined;

export interface Runner {
  /** The first that is there is read. */
  files: string[];
  defines: Defines;
}

/** Commands of the package managers' own that are typed like scripts. */
const BUILT_IN =
  names(`approve-builds deploy doctor env fetch import licenses patch-commit patch-remove self-update server setup start
  restart global check autoclean node plugin constraints stage unplug upgrade-interactive policies versions owner team`);

function keysOf(text: string, ...fields: string[]): string[] | undefined {
  const json: unknown = parse(text, [], { allowTrailingComma: true });
  if (typeof json !== "object" || json === null) return undefined;
  return fields.flatMap((field) => Object.keys((json as Record<string, object | undefined>)[field] ?? {}));
}

function inJson(field: string): Defines {
  return (text, task) => keysOf(text, field)?.includes(task);
}

/** `pnpm vitest` runs a dependency's program, whose name need not be the dependency's. */
const scriptOrProgram: Defines = (text, task) => {
  const isDependency = keysOf(text, "dependencies", "devDependencies")?.some(
    (name) =>
      name.split(/[/-]/).includes(task) ||
      name === task ||
      (name === "typescript" && task === "tsc") ||
      name.startsWith(`@${task}`),
  );
  const isScript = inJson("scripts")(text, task);
  return !isScript && (isDependency || BUILT_IN.has(task)) ? undefined : isScript;
};

/** `heads` finds the lines' parts that name tasks; `unclear` what can define tasks that no line names. */
function inLines(heads: RegExp, unclear: RegExp): Defines {
  return (text, task) => {
    const found = [...text.matchAll(heads)].flatMap(([, ...groups]) => groups.join(" ").split(/[\s"',]+/));
    return found.includes(task) || (unclear.test(text) ? undefined : false);
  };
}

const PACKAGE: Runner = { files: ["package.json"], defines: scriptOrProgram };
const MAKE: Runner = {
  files: ["GNUmakefile", "makefile", "Makefile"],
  defines: inLines(
    /^(?!\.PHONY)([^\s#:=][^#:=\n]*)::?(?!=)/gm,
    /^[ -]*s?include\s|^\.DEFAULT:|^[^\s#:=]*(?:%(?!\.)|\$[({])[^=\n]*:(?!=)/m,
  ),
};

export const RUNNERS = new Map<string, Runner>([
  ["npm", { files: ["package.json"], defines: inJson("scripts") }],
  ["pnpm", PACKAGE],
  ["yarn", PACKAGE],
  ["bun", PACKAGE],
  [
    "deno",
    {
      files: ["deno.json", "deno.jsonc", "package.json"],
      defines: (text, task) => keysOf(text, "tasks", "scripts")?.includes(task),
    },
  ],
  ["composer", { files: ["composer.json"], defines: inJson("scripts") }],
  ["make", MAKE],
  ["gmake", MAKE],
  [
    "just",
    {
      files: ["justfile", "Justfile", ".justfile"],
      defines: inLines(/^(?:alias +|@)?([\w-]+)[^\n]*:/gm, /^(?:import|mod|set fallback)\b/m),
    },
  ],
  [
    "task",
    {
      files: ["Taskfile.yml", "Taskfile.yaml"],
      defines: inLines(/^ +["']?([\w:.-]+?)["']?:(?:\s|$)/gm, /^includes:|\baliases:|\*["']?:/m),
    },
  ],
  [
    "mise",
    {
      files: ["mise.toml", ".mise.toml"],
      defines: inLines(
        /^\[tasks\.(.+)\]|^(?:tasks\.)?["']?([\w:-]+)["']? *=|^alias *= *\[?(.*?)\]?$/gm,
        /\bincludes *=|monorepo/,
      ),
    },
  ],
]);

/** Where mise finds tasks that are files. */
export const TASK_FOLDERS = ["mise-tasks", ".mise-tasks", "mise/tasks", ".mise/tasks", ".config/mise/tasks"];
