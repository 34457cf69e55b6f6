// The files in which a project defines its tasks, and what one task in each runs.
import { parse as parseJson } from "jsonc-parser";
import { parse as parseToml } from "smol-toml";
import { parseDocument } from "yaml";

export interface Task {
  /** Shell source. */
  lines: string[];
  /** The tasks that it runs too. */
  needs: string[];
}

export interface TaskFile {
  programs: RegExp;
  /** The first that is there is read. */
  files: string[];
  /** Undefined if the file has no such task. With no name, the one that runs by default. */
  read: (text: string, task: string) => Task | undefined;
  /** Each operand is a task. */
  takesSeveral?: true;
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

function inJson(section: string): TaskFile["read"] {
  return (text, task) => {
    const scripts = field(parseJson(text, [], { allowTrailingComma: true }), section);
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

export const TASK_FILES: TaskFile[] = [
  { programs: /^(?:npm|pnpm|yarn|bun|turbo|lerna|nx)$/, files: ["package.json"], read: inJson("scripts") },
  { programs: /^composer$/, files: ["composer.json"], read: inJson("scripts") },
  { programs: /^deno$/, files: ["deno.json", "deno.jsonc"], read: inJson("tasks") },
  { programs: /^g?make$/, files: ["GNUmakefile", "makefile", "Makefile"], read: inRules, takesSeveral: true },
  { programs: /^just$/, files: ["justfile", "Justfile", ".justfile"], read: inRules, takesSeveral: true },
  { programs: /^task$/, files: ["Taskfile.yml", "Taskfile.yaml"], read: inTaskfile, takesSeveral: true },
  { programs: /^mise$/, files: ["mise.toml", ".mise.toml"], read: inMise },
];
