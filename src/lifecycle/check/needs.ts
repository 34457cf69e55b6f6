// What a skill names that must be there for it to work. In doubt a name is left out: a false alarm costs more than a miss.
import { posix } from "node:path";
import type { Lesson } from "../../../vault-schema/contents.ts";
import { SCRIPT_FILE } from "../../../vault-schema/layout.ts";
import { type Passage, withRole } from "../../../vault-schema/passages.ts";
import type { ProjectNeed } from "../../agents/surroundings/presence.ts";
import { commandsIn, commandsOf, type Instruction, inlineCode, instructionOf } from "../../procedure/index.ts";
import { classify, effectsOf, everyCommand, joinFolder, serverOf, shellOf } from "../../steps/index.ts";
import { VERBS } from "../../steps/verbs.ts";
import { isFileName, isPlainPath, needsOfCommand, pathsMadeBy } from "./command-needs.ts";

/** A `file` comes with the skill, in its own folder. */
export type Need = ProjectNeed | { kind: "program" | "server" | "file"; name: string };

const EXAMPLE = /\b(?:examples?|e\.g\.|for instance|such as|instead of|never|do not|don't|no longer|formerly)(?!\w)/i;
const MAKES = /\b(?:add|creat|writ|generat|sav|produc|output|cop|renam|remov|delet)\w*|\bnew\b|\bexists?\b/i;
const INSTALLS = /\b(?:install|add)\b/;
const RELATIVE_LINK = /\]\((?![a-z]+:|[#/]|\.\.)([\w./-]+\.\w+)(?:#[^)\s]*)?\)/g;

function isExample({ section, prose }: Passage): boolean {
  return EXAMPLE.test(`${section} ${prose}`);
}

/** A pitfall begins with its error, which may well name what is missing. */
function withoutError(passage: Passage): Passage {
  return passage.role === "pitfalls" && passage.markdown.startsWith("`")
    ? { ...passage, code: passage.code.slice(1) }
    : passage;
}

function needsInProject(passages: Instruction[]): ProjectNeed[] {
  const [needs, made]: [ProjectNeed[], string[]] = [[], []];
  // The shell may or may not still stand where an earlier step left it.
  const visited = [""];
  for (const passage of passages) {
    const { folder: stated, commands: texts } = passage;
    const paths = inlineCode(passage).filter((text) => isPlainPath(text) && !texts.includes(text));
    if (MAKES.test(passage.prose)) made.push(...paths);
    else if (passage.role === "procedure" || passage.role === "prerequisites") {
      for (const name of paths.filter(isFileName)) needs.push({ kind: "path", name, folders: [""], inProse: true });
    }
    for (const text of texts) {
      const { commands, parsed, folder } = shellOf(text);
      for (const command of parsed ? everyCommand(commands) : []) {
        const folders = (stated ? [stated] : visited).map(
          (base) => joinFolder(base || undefined, command.folder) ?? "",
        );
        made.push(...pathsMadeBy(command));
        if (command.within || command.joined === "||" || !folders.every((one) => one === "" || isPlainPath(one)))
          continue;
        const [only] = folders.length === 1 ? folders : [];
        if (only) needs.push({ kind: "folder", name: only, folders: [""] });
        needs.push(...needsOfCommand(classify(command), folders));
      }
      if (folder) visited.push(joinFolder(visited.at(-1) || undefined, folder) ?? "");
    }
    if (stated && texts.length === 0) visited.push(stated);
  }
  const isMade = (path: string): boolean => made.some((one) => `${path}/`.startsWith(posix.join(one, "/")));
  return needs.filter(({ name, folders }) => !folders.some((folder) => isMade(posix.join(folder, name))));
}

/** A machine needs only one of several ways. */
function isAlternative({ optional, prose }: Instruction): boolean {
  return optional || /\b(?:if|without|otherwise|alternatively|either|or (?:run|use))\b/i.test(prose);
}

/** Only from inline code and shell blocks, since the rest holds too much that looks like a command. A bare verb is a subcommand. */
function programsIn(passage: Passage): string[] {
  const code = passage.code.filter(({ lang }) => lang !== "");
  return commandsIn({ ...passage, markdown: "", prose: "", code })
    .flatMap((text) => effectsOf(text).programs)
    .filter((name) => /^[a-z][\w.+-]*\w$/.test(name) && (name === "make" || !VERBS.has(name)));
}

function needsOnMachine(lesson: Pick<Lesson, "passages" | "requires">, passages: Instruction[]): Need[] {
  const steps = passages.filter((passage) => passage.role === "procedure");
  const usual = steps.filter((passage) => !isAlternative(passage)).flatMap(programsIn);
  const sometimes = steps.filter(isAlternative).flatMap(programsIn);
  const commands = commandsOf(lesson.passages.map(instructionOf));
  const isInstalledBySkill = (name: string): boolean =>
    commands.some((text) =>
      text.split("\n").some(
        (line) =>
          INSTALLS.test(line) &&
          line
            .split(INSTALLS)[1]
            ?.split(/[\s/@=]/)
            .includes(name),
      ),
    );
  // Activating an environment, or setting the PATH, brings programs of its own.
  const changesPath = commands.some((text) => /\bPATH=|\bactivate\b|\bnvm use\b|^(?:source|\.) /m.test(text));
  const programs = [
    ...lesson.requires.filter((name) => /^[\w.+-]+$/.test(name) && !sometimes.includes(name)),
    ...usual,
  ];
  const servers = [
    ...lesson.requires.flatMap((name) => /^mcp:(.+)/.exec(name)?.[1] ?? []),
    ...steps.flatMap(({ call }) => (call ? serverOf(call) : [])),
    ...steps.flatMap(({ toolNames }) => toolNames.flatMap((name) => /^mcp__(.+?)__/.exec(name)?.[1] ?? [])),
  ];
  return [
    ...programs
      .filter((name) => !changesPath && !isInstalledBySkill(name))
      .map((name): Need => ({ kind: "program", name })),
    ...servers.map((name): Need => ({ kind: "server", name })),
  ];
}

function ownFiles(lesson: Pick<Lesson, "passages">): Need[] {
  const linked = lesson.passages
    .filter((passage) => !isExample(passage))
    .flatMap(({ markdown }) =>
      [...markdown.replace(/(`+)[\s\S]*?\1/g, "").matchAll(RELATIVE_LINK)].map(([, path = ""]) => path),
    );
  const hasScript = withRole(lesson, "script").flatMap(inlineCode).includes(SCRIPT_FILE);
  return [...linked, ...(hasScript ? [SCRIPT_FILE] : [])].map((name) => ({ kind: "file", name }));
}

export function needsOf(lesson: Pick<Lesson, "passages" | "requires">): Need[] {
  const main = withRole(lesson, "procedure").length > 0 ? "procedure" : "other";
  const passages = withRole(lesson, "prerequisites", main, "pitfalls", "verification")
    .filter((passage) => !isExample(passage))
    .map((passage) => instructionOf(withoutError(passage)))
    .filter(({ role, code }) => role !== "pitfalls" || code.length > 0);
  const all = [...needsOnMachine(lesson, passages), ...needsInProject(passages), ...ownFiles(lesson)];
  return [...new Map(all.map((need) => [JSON.stringify(need), need])).values()];
}
