// Which shell a command is written for. A step's text is read again from the ledger, from drafts and skills, and by
// hooks, where nothing else says so. The readers of PowerShell and cmd therefore give each step a text that shows it.
import type { WindowsShell } from "../../../vault-schema/episode.ts";
import { CMDLET_VERBS, COMMON_PARAMETER } from "../../tools/ecosystems/windows.ts";

export type Language = WindowsShell | "posix";

/** Nearly every POSIX command fails this test, and is spared the others. */
const MAY_BE_WINDOWS =
  /[\\%]|\$(?:env:|null|true|false|LASTEXIT|\(\$|\w+ +=|\w+\.\w)|[a-z]-(?:[A-Z]|(?:child)?item|content|location|process)|invoke-|\b(?:gci|iwr|irm|sls)\b|[?eh] ?\{| -[A-Z][a-z]{2}| -fo\b|\.ps1|\.bat|::|@["'({]| \/[a-zA-Z]\b|(?:^|[;|\n] *)(?:& |["'(]|set |(?:if|foreach|try) *[({])/;

const QUOTED = /'[^']*'|"(?:[^"\\]|\\.)*"|(?<=^|\s)#.*/g;
const START = String.raw`(?:^|[;|&\n({=])[ \t]*`;
const anyOf = (flags: string, ...sources: string[]): RegExp => new RegExp(sources.join("|"), flags);

const POWERSHELL = anyOf(
  "",
  String.raw`${START}(?:${CMDLET_VERBS})-[A-Z]\w+(?![\w./-])`,
  String.raw`(?:^|[;|\n])[ \t]*(?:& +\S|\$[\w:]+ +\+?= |\[[\w.]+\]::|\$\w+\.[\w.]+\(|""[ \t]*\|(?!\|)|\S+\.ps1(?!\S))`,
  String.raw`\$[Ee]nv:\w|\$LASTEXITCODE|[> ]\$null\b|[ :]\$(?:true|false)\b|\$\(\$\w+\.|(?:^|\s)@(?:""@|\{ ?\w+ ?=|\()`,
  String.raw`${START}(?:(?:if|foreach) *\([^\n]*\)|try)\s*\{`,
  String.raw`${START}(?:rm|rmdir|cp|mv|ls|cat|kill|mkdir|del|rd|dir|copy|move) (?:[^;|\n]* )?${COMMON_PARAMETER}(?!\S)`,
);
const POWERSHELL_IN_ANY_CASE = anyOf(
  "i",
  String.raw`${START}(?:(?:remove|copy|move|new|get|set)-(?:(?:child)?item|content|location)|invoke-\w+|st(?:op|art)-process)(?!\S)`,
  String.raw`${START}(?:gci|iwr|irm|sls)(?!\S)|\| *(?:%|\?|foreach|where) *\{`,
);
const CMD = anyOf(
  "i",
  String.raw`${START}(?:(?:del|erase|rd|rmdir|dir|copy|move|cd) (?:[^;|&\n]* )?/[abdfqsy](?!\S)|@echo off|call \S+\.(?:bat|cmd)\b)`,
  String.raw`^set (?:""|[a-z_]\w*=)[^;\n]*(?:&&|\n|$)`,
);
/** Programs of Windows are started from Git Bash too, so these yield to any sign of a POSIX shell. */
const WINDOWS_PATH = /(?:^|[\s=])(?:[A-Za-z]:|\.\.?|~|\$\w+|[\w.-]*\w)\\[\w.*<]/;
const QUOTED_WINDOWS_PATH = /(?:^|[\s=])["'](?:[A-Za-z]:|\.\.?|\$HOME)\\[\w.][\w .()-]*(?:\\|["'])/;
const CMD_VARIABLE = /%[A-Z][A-Z_\d]{2,}%/;
const POSIX =
  /\/dev\/null|\\\n|(?:^|[;&|\n]) *(?:[A-Za-z_]\w*=|(?:export|source|then|do|fi|done|[ef]?grep|sed|awk|printf|find) )/;
/** What these hold may be any text, so nothing after them counts as a sign. */
const HERE_STRING = /(?:^|[\s=(])@["']\r?\n/;
const HEREDOC_OR_SHEBANG = /<<-? ?["'\\]?\w+["']?.*\n|^#!.*\b(?:ba|z|da)?sh\b/;

export function languageOf(source: string): Language {
  if (!MAY_BE_WINDOWS.test(source)) return "posix";
  const [hereString, heredoc] = [source.search(HERE_STRING), source.search(HEREDOC_OR_SHEBANG)];
  if (heredoc >= 0 && (hereString < 0 || heredoc < hereString)) return "posix";
  const bare = source.trimStart().replace(QUOTED, (found) => (found.startsWith("#") ? "" : '""'));
  if (hereString >= 0 || POWERSHELL.test(bare) || POWERSHELL_IN_ANY_CASE.test(bare)) return "powershell";
  if (CMD.test(bare)) return "cmd";
  if (POSIX.test(bare)) return "posix";
  if (CMD_VARIABLE.test(bare) && !/^cmd\b/i.test(bare)) return "cmd";
  return WINDOWS_PATH.test(bare) || QUOTED_WINDOWS_PATH.test(source) ? "powershell" : "posix";
}
