// The commands that a file such as AGENTS.md names, each with its line and what is said of it.
import { type Command, readCommand } from "../../steps/command.ts";
import { joinFolder, looksLikeCommand, parseShell } from "../../steps/index.ts";

export interface StatedCommand {
  /** From 1. */
  line: number;
  /** The whole line. */
  text: string;
  command: Command;
  /** Where it is said to run. */
  folder: string | undefined;
  /** `other` is a warning against it, or a comparison. */
  claim: "works" | "fails" | "other";
}

const FENCE = /^[\s>]*(?:[-*+] |\d+[.)] )?(`{3,}|~{3,})\s*([\w-]*)[^`]*$/;
const SHELL_LANGUAGE = /^(?:|sh|bash|zsh|shell|console)$/i;
const CODE = /(`+)(.+?)\1(?!`)/g;
const FOLDER = /\b(?:in|from|inside) (?:the )?`([^`\s]+)\/`/i;
const SAID_TO_FAIL = /^\s*(?:fails|errors|(?:does not|doesn['’]t|won['’]t) work|is broken)\b/i;
/** In the clause that leads up to a command. */
const WARNING = /\b(?:not|never|don['’]t|avoid|instead of|rather than|no longer|used to|over|if|when)\b[^.,:;]*$/i;

type Mention = Pick<StatedCommand, "claim" | "folder"> & { source: string };

function mentionsInProse(row: string): Mention[] {
  const folder = FOLDER.exec(row)?.[1];
  return [...row.matchAll(CODE)].map(({ 0: whole, 2: source = "", index }) => {
    const [before, after] = [row.slice(0, index).replace(CODE, "code"), row.slice(index + whole.length)];
    if (WARNING.test(before) || /\bwith:? $/.test(before)) return { source, folder, claim: "other" };
    return { source, folder, claim: SAID_TO_FAIL.test(after) ? "fails" : "works" };
  });
}

function commandsOf({ source, claim, folder }: Mention): Omit<StatedCommand, "line" | "text">[] {
  const line = source.trim().replace(/^\$ /, "");
  const entered = /^cd ([\w./-]+) *&&/.exec(line)?.[1];
  if (/\s/.test(line) && !looksLikeCommand(line) && !/^[\w./=-]+(?: \S+){1,8}$/.test(line)) return [];
  return parseShell(line).commands.flatMap(({ text }) => {
    const command = readCommand(text);
    return command ? { command, claim, folder: entered === undefined ? folder : joinFolder(".", entered) } : [];
  });
}

export function statedCommands(file: string): StatedCommand[] {
  const visible = file.replace(/^\uFEFF/, "").replace(/<!--[\s\S]*?-->/g, (comment) => comment.replace(/[^\r\n]/g, ""));
  let fence: { marks: string; isShell: boolean } | undefined;
  return visible.split(/\r\n?|\n/).flatMap((row, index) => {
    const [, marks, language = ""] = FENCE.exec(row) ?? [];
    if (marks && (!fence || marks.startsWith(fence.marks))) {
      fence = fence ? undefined : { marks, isShell: SHELL_LANGUAGE.test(language) };
      return [];
    }
    if (fence && !fence.isShell) return [];
    const mentions: Mention[] = fence ? [{ source: row, claim: "works", folder: undefined }] : mentionsInProse(row);
    return mentions.flatMap(commandsOf).map((stated) => ({ ...stated, line: index + 1, text: row.trim() }));
  });
}
