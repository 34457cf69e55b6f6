// The text of a step that was typed into PowerShell or cmd. Read alone, it must mean what it meant in its call.
import type { WindowsShell } from "../../../../vault-schema/episode.ts";
import { languageOf } from "../language.ts";
import { programName, type ShellWord } from "../simple-command.ts";

const PLACEHOLDER = /^(?:[\w.-]+=)?"<\w+>"$/;
const BUILT_INTO_CMD = /^(?:del|erase|rd|rmdir|copy|move|ren|md|mklink|dir|type|start)$/;

function meansSameInPosix({ raw, value }: ShellWord, index: number): boolean {
  if (PLACEHOLDER.test(raw) || (value.includes("\n") && !raw.includes("`"))) return true;
  if (raw.includes("$(")) return false;
  const unquoted = raw.replace(/"([^"`\\]*)"|'([^']*)'|[({`\\]/g, (_, one, other) => one ?? other ?? "\0");
  return index === 0 ? programName(unquoted) === programName(value) : unquoted === value || /^\$\w+$/.test(raw);
}

/** The call operator changes nothing in PowerShell, and no other shell has it. */
export function markedAsPowerShell(words: ShellWord[]): ShellWord[] {
  const [first, ...rest] = words;
  const isClear = words.every(meansSameInPosix) || languageOf(words.map(({ raw }) => raw).join(" ")) === "powershell";
  return !first || isClear || first.value.endsWith("()") ? words : [{ ...first, raw: `& ${first.raw}` }, ...rest];
}

/** What only cmd understands is handed to it, which works from every shell of Windows. */
export function markedAsCmd(text: string, words: ShellWord[]): string {
  if (!BUILT_INTO_CMD.test(words[0]?.value ?? "") && !/^set |^"|[%^]| < /.test(text) && words.every(meansSameInPosix))
    return text;
  if (!/["&<^$;(]/.test(text)) return `cmd /c ${text}`;
  return /["$]/.test(text) ? `cmd /c '${text.replaceAll("'", "''")}'` : `cmd /c "${text}"`;
}

/** A variable as it stands before a command. */
export function asPrefix({ raw, value }: ShellWord, shell: WindowsShell): ShellWord {
  return { raw: shell === "cmd" ? `${raw} &&` : `${raw};`, value };
}
