// Commands that hand a command line to PowerShell or cmd: `pwsh -Command`, `cmd /c` and `Start-Process`.
import type { WindowsShell } from "../../../../vault-schema/episode.ts";
import { programName } from "../simple-command.ts";
import { parametersOf } from "./parameters.ts";

export interface Launched {
  source: string;
  language: WindowsShell;
  /** The launcher does not pass on its exit code, and may not even wait for it. */
  detached?: "waits" | "returns";
  asAdministrator?: boolean;
}

const POWERSHELL_VALUED = /^-(?:ex\w*|ep|w\w*|wd|in\w*|o\w*|v\w*|config\w*|settings\w*)$/i;

/** Where PowerShell's own options end, and what the words from there on are. */
export function powerShellOperand(argv: string[]): { index: number; is: "command" | "file" | "encoded" } | undefined {
  const program = programName(argv[0] ?? "");
  if (program !== "pwsh" && program !== "powershell") return undefined;
  for (let index = 1; index < argv.length; index++) {
    const word = argv[index] ?? "";
    if (/^[-/]c(?:om\w*)?$/i.test(word)) return { index: index + 1, is: "command" };
    if (/^-f(?:ile?)?$/i.test(word)) return { index: index + 1, is: "file" };
    if (/^-e(?:c|n\w*)?$/i.test(word)) return { index: index + 1, is: "encoded" };
    if (!word.startsWith("-")) return { index, is: program === "pwsh" || /\.ps1$/i.test(word) ? "file" : "command" };
    if (POWERSHELL_VALUED.test(word)) index++;
  }
  return undefined;
}

/** One word is the whole command line. Of several, each that has a space was quoted. */
function commandLine(words: string[]): string {
  if (words.length === 1) return words[0] ?? "";
  return words.map((word) => (/^[^"]*\s[^"]*$/.test(word) ? `"${word}"` : word)).join(" ");
}

function started(argv: string[]): Launched | undefined {
  const { get, has } = parametersOf(argv, ["path", "argumentlist"]);
  const [program] = get("path");
  const args = [...get("argumentlist"), ...get("args")].join(" ");
  if (program === undefined || /^[$@]/.test(args.replace(/^@\(["'].*/s, ""))) return undefined;
  return {
    // The arguments reach the program as one line, which no shell has read.
    source: `"${program}" ${args.replace(/^@\(|\)$|'/g, "").replace(/[&|<>^]/g, "^$&")}`,
    language: "cmd",
    detached: has("wait") ? "waits" : "returns",
    asAdministrator: /^runas/i.test(get("verb")[0] ?? "") || has("credential"),
  };
}

export function launchedBy(argv: string[]): Launched | undefined {
  const program = programName(argv[0] ?? "");
  if (program === "Start-Process") return started(argv);
  if (program === "cmd") {
    // Git Bash doubles the slash.
    const index = argv.findIndex((word) => /^\/\/?[ck]$/i.test(word)) + 1;
    return index > 0 && index < argv.length ? { source: commandLine(argv.slice(index)), language: "cmd" } : undefined;
  }
  const operand = powerShellOperand(argv);
  const source = operand?.is === "command" ? commandLine(argv.slice(operand.index)) : "";
  if (/^(?:-?|<\w+>)$/.test(source)) return undefined;
  return { source: source.replace(/^\{/, "& {"), language: "powershell" };
}
