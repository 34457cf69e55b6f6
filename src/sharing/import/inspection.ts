// What a person should know of a stranger's skill before an agent loads it, beyond its text's effects and risks.
import type { Lesson } from "../../../vault-schema/contents.ts";
import { draftFields } from "../../../vault-schema/draft-fields.ts";
import { parseFrontMatter } from "../../../vault-schema/note.ts";
import { hostOnlyKeys, loadTimeCommands } from "../../../vault-schema/skill-spec.ts";
import { evidentCommands } from "../../procedure/index.ts";
import { stripControl } from "../../redact/control.ts";
import { assessRisk, effectsOf, shellOf } from "../../steps/index.ts";
import type { PackedFile } from "../skill-package.ts";

export interface Inspection {
  /** Commands that Claude Code runs while the skill loads, before the agent reads a word of it. */
  loadTime: string[];
  /** Front matter that some host acts on, as it is written. */
  hostKeys: Record<string, string>;
  files: string[];
  /** Sentences on what its front matter, hidden text or scripts could do. */
  cautions: string[];
  /** What it needs and this machine lacks, such as "the program `bun`". */
  missing: string[];
}

const GRANTS: Record<string, string> = {
  "allowed-tools": "it may use the tools of `allowed-tools` without asking",
  hooks: "it registers `hooks`, which run commands without asking",
};
const OWN_FILE = /(?<![\w./}-])(?:\.\/|\$\{CLAUDE_SKILL_DIR\}\/)?((?:scripts|references|assets)\/[\w./-]*\w\.\w+)/g;

function interpreterOf({ bytes }: PackedFile): string | undefined {
  return /^#! *\S*\/(?:env +(?:-\S+ +)*)?([\w.+-]+)/.exec(bytes.toString("utf8", 0, 200))?.[1];
}

function isShellScript(file: PackedFile): boolean {
  return /^(?:ba|z|da)?sh$/.test(interpreterOf(file) ?? file.path.replace(/.*\./, ""));
}

function programsOf(lesson: Lesson, files: PackedFile[]): string[] {
  const scripts = [...evidentCommands(lesson), ...files.filter(isShellScript).map(({ bytes }) => bytes.toString())];
  const defined = scripts.flatMap((text) => text.match(/(?<=\bfunction +)[\w-]+|^ *[\w-]+(?= *\(\))/gm) ?? []);
  const run = scripts.filter((text) => shellOf(text).parsed).flatMap((text) => effectsOf(text).programs);
  return [...new Set([...run, ...files.flatMap((file) => interpreterOf(file) ?? [])])].filter(
    (name) => /^[a-z][\w+-]*\w$/.test(name) && !defined.some((one) => one.trim() === name),
  );
}

function cautionsOf(text: string, keys: string[], files: PackedFile[]): string[] {
  const lines = text.split(/\r\n?|\n/);
  const hidden = lines.findIndex((line) => stripControl(line) !== line);
  const risks = files
    .filter(isShellScript)
    .flatMap(({ path, bytes }) => assessRisk(bytes.toString()).map(({ reason }) => `\`${path}\` ${reason}`));
  return [
    ...keys.flatMap((key) => (Object.hasOwn(GRANTS, key) && GRANTS[key]) || []),
    ...(hidden < 0 ? [] : [`line ${hidden + 1} holds characters that a model reads and you cannot see`]),
    ...new Set(risks),
  ];
}

/** `lacks` tells whether a program is missing from this machine. */
export function inspectSkill(lesson: Lesson, files: PackedFile[], lacks: (program: string) => boolean): Inspection {
  const note = parseFrontMatter(lesson.path, lesson.text);
  const body = note.source.slice(note.bodyStart);
  const keys = [...(note.spans.has("allowed-tools") ? ["allowed-tools"] : []), ...hostOnlyKeys(note)].filter(
    (key) => !(key in draftFields.shape),
  );
  const written = (key: string): string =>
    note.source.slice(note.spans.get(key)?.start, note.spans.get(key)?.end).replace(/^[^:]*: */, "");
  const paths = files.map(({ path }) => path);
  const named = [...body.matchAll(OWN_FILE)].map(([, path = ""]) => path);
  return {
    loadTime: [...new Set(loadTimeCommands(body))],
    hostKeys: Object.fromEntries(keys.map((key) => [key, written(key)])),
    files: paths,
    cautions: cautionsOf(lesson.text, keys, files),
    missing: [
      ...programsOf(lesson, files)
        .filter(lacks)
        .map((name) => `the program \`${name}\``),
      ...[...new Set(named)].filter((path) => !paths.includes(path)).map((path) => `the file \`${path}\``),
      ...(/\$\{?CLAUDE_PLUGIN_ROOT\b/.test(lesson.text) ? ["its plugin's files, at `CLAUDE_PLUGIN_ROOT`"] : []),
    ],
  };
}
