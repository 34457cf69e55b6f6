// The files in which a project defines its tasks, and what one task in each runs.
import { parse as parseJson } from "jsonc-parser";
import { parse as parseToml } from "smol-toml";
import { parseDocument } from "yaml";
import { names } from "../text/word-list.ts";
import type { TaskFile } from "../tools/ecosystem.ts";
import { rowsOf } from "../tools/index.ts";

export interface Task {
  /** Shell source. */
  lines: string[];
  /** The tasks that it runs too. */
  needs: string[];
}

function field(value: unknown, ...path: string[]): unknown {
  return path.reduce(
    (inner, key) => (typeof inner === "object" && inner !== null ? Reflect.get(inner, key) : undefined),
    value,
  );
}

/** A string, or the strings of a list, each of which may be wrapped in an object under `key`. */
function stringsIn(value: unknown, key = ""): string[] {
  return [value].flat().flatMap((item) => [item, field(item, key)].filter((one) => typeof one === "string"));
}

type ReadTask = (text: string, task: string) => Task | undefined;

function inJson(...sections: string[]): ReadTask {
  return (text, task) => {
    const json = parseJson(text, [], { allowTrailingComma: true });
    const scripts = Object.assign({}, ...sections.map((section) => field(json, section)));
    if (field(scripts, task) === undefined && !/^(?:install|ci)$/.test(task)) return undefined;
    const lines = [`pre${task}`, task, `post${task}`].flatMap((name) => stringsIn(field(scripts, name), "command"));
    // Composer names another script with `@`.
    const needs = lines.flatMap((line) => /^@([\w:-]+)$/.exec(line)?.[1] ?? []);
    return { lines: lines.filter((line) => !/^@[\w:-]+$/.test(line)).map((line) => line.replace(/^@/, "")), needs };
  };
}

/** Puts in the values of variables, written `$(NAME)`, `${NAME}` or `{{NAME}}`. An unknown one becomes the shell's. */
function withVariables(line: string, values = new Map<string, string>()): string {
  const fill = (part: string): string =>
    part.replace(/(?<!\$)\$[({](\w+)[)}]|\{\{ *\.?(\w+) *\}\}/g, (_, a, b) => values.get(a ?? b) ?? `$${a ?? b}`);
  return fill(fill(line));
}

/** Make and just: `name: needs`, and the indented lines under it. */
function inRules(text: string, task: string): Task | undefined {
  const joined = text.replace(/\\\n\s*/g, " ");
  const rules = [...joined.matchAll(/^@?([^\s#:=.][^#:\n]*?)::?(?!=)([^\n#]*).*((?:\n(?:[\t #].*|$))*)/gm)];
  const own = task === "" ? rules.slice(0, 1) : rules.filter(([, heads = ""]) => heads.split(/\s+/).includes(task));
  if (own.length === 0) return undefined;
  const values = new Map([["MAKE", "make"]]);
  for (const [, name = "", value = ""] of joined.matchAll(/^(?:export +)?(\w+) *[:?]?= *(.*)$/gm))
    values.set(name, value.replace(/^(["'])(.*)\1$/, "$2"));
  const lines = own.flatMap(([, , rest = "", body = ""]) => [...rest.split(";").slice(1), ...body.split("\n")]);
  return {
    lines: lines.map((line) => withVariables(line.replace(/^[\s@+-]+/, ""), values).replaceAll("$$", "$")),
    needs: own.flatMap(
      ([, , rest = ""]) => withVariables(rest.split(";", 1)[0] ?? "", values).match(/[\w:./-]+/g) ?? [],
    ),
  };
}

function inTaskfile(text: string, task: string): Task | undefined {
  const document = parseDocument(text);
  const found = document.errors.length > 0 ? undefined : field(document.toJS(), "tasks", task || "default");
  if (found === undefined) return undefined;
  const commands = field(found, "cmds") ?? field(found, "cmd") ?? found;
  const called = [commands].flat().flatMap((command) => stringsIn(field(command, "task")));
  return {
    lines: stringsIn(commands, "cmd").map((line) => withVariables(line)),
    needs: [...stringsIn(field(found, "deps"), "task"), ...called],
  };
}

function inMise(text: string, task: string): Task | undefined {
  let found: unknown;
  try {
    found = field(parseToml(text), "tasks", task);
  } catch {
    // mise runs nothing from a file that it cannot read.
  }
  if (found === undefined) return undefined;
  return { lines: stringsIn(field(found, "run") ?? found), needs: stringsIn(field(found, "depends")) };
}

/** `unclear` finds what can define tasks that no line names, such as an included file or an alias. */
const FORMATS: Record<TaskFile["format"], { read: ReadTask; unclear: RegExp }> = {
  scripts: { read: inJson("scripts"), unclear: /^(?!\s*\{)/ },
  tasks: { read: inJson("tasks", "scripts"), unclear: /^(?!\s*[{/])/ },
  make: { read: inRules, unclear: /^[ -]*s?include\s|^\.DEFAULT:|^[^\s#:=]*(?:%(?!\.)|\$[({])[^=\n]*:(?!=)/m },
  just: { read: inRules, unclear: /^(?:import|mod|set fallback|alias)\b/m },
  taskfile: { read: inTaskfile, unclear: /^includes:|\baliases:|\*["']?:/m },
  mise: { read: inMise, unclear: /\b(?:includes|alias) *=|monorepo/ },
};

export function taskFileOf(program: string): TaskFile | undefined {
  return rowsOf("taskFiles").find(({ programs }) => names(programs).has(program));
}

/** Undefined if the file has no such task. With no name, the one that runs by default. */
export function readTask({ format }: TaskFile, text: string, task: string): Task | undefined {
  return FORMATS[format].read(text.replace(/^\uFEFF|\r/g, ""), task);
}

/** Undefined where the file does not tell. */
export function definesTask(file: TaskFile, text: string, task: string): boolean | undefined {
  return readTask(file, text, task) !== undefined || (FORMATS[file.format].unclear.test(text) ? undefined : false);
}
