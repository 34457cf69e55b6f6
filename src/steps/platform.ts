// What a command needs of the system that it runs on.
import { names } from "../text/word-list.ts";
import { WINDOWS_PROGRAMS } from "../tools/ecosystems/windows.ts";
import { actionsOf } from "./actions.ts";
import { languageOf } from "./shell/language.ts";

const PROGRAMS = names(WINDOWS_PROGRAMS);
const WINDOWS_FILE = /\.(?:exe|bat|cmd)$/i;
/** PowerShell runs on other systems too, but without drives, the registry, services and these variables. */
const ONLY_THERE =
  /(?:^|[;|&] )(?:cmd|powershell)\b|(?:^|[\s"'=])(?:[A-Z]|HK[A-Z]{2}):[\\/]|\$env:(?:USERPROFILE|(?:LOCAL)?APPDATA|Program\w+|SystemRoot|windir)\b|\b(?:Start|Stop|Restart|Set|New)-(?:Service|Net\w+|Web\w+|Scheduled\w+)\b/i;

export function isWindowsOnly(commandText: string): boolean {
  return (
    ONLY_THERE.test(commandText) ||
    languageOf(commandText) === "cmd" ||
    actionsOf(commandText).actions.some(({ command: { words, program, shell }, place }) => {
      const hasBackslashPath = shell && words.some(({ raw, value }) => raw.includes("\\") && !value.includes("\\"));
      const isOwn = PROGRAMS.has(program) || WINDOWS_FILE.test(words[0]?.value ?? "");
      return place === "here" && (hasBackslashPath || isOwn);
    })
  );
}

/** Whether a POSIX shell would misread it. */
export function needsPowerShell(commandText: string): boolean {
  return languageOf(commandText) === "powershell";
}
