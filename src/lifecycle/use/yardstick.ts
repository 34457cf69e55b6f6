// A skill's text as the steps and errors that a run is measured against.
import type { Lesson } from "../../../vault-schema/contents.ts";
import { type Passage, withRole } from "../../../vault-schema/passages.ts";
import { commandsIn } from "../../curator/commands.ts";
import { failingCommands, fixesOf } from "../../curator/known-fixes.ts";
import { looksLikePath } from "../../mining/templates/shape.ts";
import { readCommand } from "../../steps/command.ts";
import { fileKey } from "../../steps/files.ts";
import { parseShell } from "../../steps/index.ts";

export interface SkillStep {
  /** As mining keys a step of the ledger. */
  key: string;
  text: string;
  /** Not every run takes it. */
  optional: boolean;
}

export interface KnownFix {
  /** As quoted, with `…` for what varies. */
  error: string;
  /** The commands that fail with it. Empty if it is for any. */
  commands: string[];
  /** Of the steps that fix it. */
  keys: string[];
}

export interface Yardstick {
  steps: SkillStep[];
  /** It has no procedure, so its commands are a choice and not a sequence. */
  isLoose: boolean;
  /** It is the fix of an error, and no workflow. */
  isFix: boolean;
  /** The keys of every step that the skill speaks of, in any section. */
  mentioned: string[];
  fixes: KnownFix[];
}

const OPTIONAL =
  /\(\d+ of \d+ runs\)|^\W*(?:if|when|unless|optional(?:ly)?)\b|, if |\(optional\)|\bif (?:needed|necessary)\b/i;
const CHANGES_A_FILE = /^\W*(?:if [^,]+, )?(?:add|bump|change|create|describe|edit|record|set|update|write)\b/i;

export function isOptional({ prose }: Passage): boolean {
  return OPTIONAL.test(prose);
}

export function inlineCode({ code }: Passage): string[] {
  return code.flatMap(({ text, lang }) => (lang === undefined ? text : []));
}

/** A project's own tool with no argument looks like no command, but for the words that lead up to it. */
export function commandTexts(passage: Passage): string[] {
  const found = commandsIn(passage);
  if (found.length > 0 || passage.role !== "procedure") return found;
  return /^(?:.*: |Run )`([^`\n]+)`(?: \(.*\))?$/.exec(passage.markdown)?.slice(1) ?? [];
}

function stepsIn(passage: Passage): Omit<SkillStep, "optional">[] {
  if (/\bMCP tool\b/.test(passage.prose)) {
    const tools = inlineCode(passage).filter((text) => /^[\w.-]+\/[\w.-]+$/.test(text));
    return tools.slice(0, 1).map((text) => ({ key: `mcp:${text}`, text }));
  }
  const paths = inlineCode(passage).filter((text) => looksLikePath(text) && !text.endsWith("/"));
  const editsFile = CHANGES_A_FILE.test(passage.prose) && !/: *$|\brun\b/.test(passage.prose.trim());
  if (editsFile && paths[0] !== undefined) {
    const key = fileKey(paths[0]);
    return key === undefined ? [] : [{ key, text: paths[0] }];
  }
  return commandTexts(passage)
    .flatMap((text) => parseShell(text).commands)
    .flatMap(({ text }) => {
      const key = readCommand(text)?.key;
      return key === undefined ? [] : [{ key, text }];
    });
}

export function keysIn(passage: Passage): string[] {
  return stepsIn(passage).map(({ key }) => key);
}

/** The error that a recovery is for. It ends the trigger, after the command that fails. */
export function quotedError(lesson: Pick<Lesson, "passages" | "category">): string | undefined {
  return lesson.category === "error-recovery" ? withRole(lesson, "when").flatMap(inlineCode).at(-1) : undefined;
}

export function yardstickOf(lesson: Pick<Lesson, "passages" | "category">): Yardstick {
  const procedure = withRole(lesson, "procedure");
  const isLoose = procedure.length === 0;
  const all = (isLoose ? withRole(lesson, "other") : procedure).flatMap((passage) =>
    stepsIn(passage).map((step) => ({ ...step, optional: isOptional(passage) })),
  );
  const steps = all.filter(({ key }, index) => all.findIndex((other) => other.key === key) === index);
  const fixes = fixesOf(lesson).map((fix) => ({
    error: fix.error,
    commands: failingCommands(fix, lesson),
    keys: [...new Set(fix.remedy.flatMap(keysIn))],
  }));
  return {
    steps,
    isLoose,
    isFix: lesson.category === "error-recovery",
    mentioned: [...new Set([...lesson.passages.flatMap(keysIn), ...fixes.flatMap(({ keys }) => keys)])],
    fixes: fixes.filter(({ keys }) => keys.length > 0),
  };
}

/** Where every step is optional, they all count. */
export function requiredSteps({ steps }: Yardstick): SkillStep[] {
  const required = steps.filter(({ optional }) => !optional);
  return required.length > 0 ? required : steps;
}
