import { hasRole } from "../tools/index.ts";
import { shellOf } from "./actions.ts";
import { assessRisk } from "./risk/assess.ts";
import { isCmdlet } from "./shell/windows/names.ts";

/** Messages read as sentences or start with a label: `error: …`, `npm ERR! …`, `command not found`. */
const MESSAGE =
  /^\S+:(?: |$)|^\S+ (?:ERR!|WARN|error:?|warn(?:ing)?:?) |\b(?:not found|no such|cannot|can't|could not|couldn't|failed|denied|refused|timed out|unable to|is not|does not|already|exited with|exit (?:code|status))\b/i;
const SOURCE_CODE =
  /^(?:import|from|const|let|var|def|fn|func|function|class|use|return|await|async|new|pub) |^\S+ (?:[-+:!=]?=|=>) |^[\w.]+\(/;
const PROGRAM = /^(?:[a-z_][\w.+-]*|\.|[\w.~$/-]*\/[\w.-]+)$/;
const OPENS_AS_ON_WINDOWS =
  /^(?:& |\$env:\w+ ?=|\.\.?\\|[A-Z]\w+-[A-Z]|\[[\w.]+\]::|(?:if|foreach) ?\(\W*(?:Test-|\$)|\S+\.(?:exe|bat|cmd|ps1|EXE|BAT|CMD) |cmd |set )/;

export function isWellKnown(program: string): boolean {
  return hasRole(program, "standsAlone", "wellKnown", "standard");
}

export function isHarmful(text: string): boolean {
  return assessRisk(text).some(({ kind }) => kind !== "unclear");
}

/** Whether inline code is a command, and not a file name, an option, a name or an error's text. */
export function looksLikeCommand(code: string): boolean {
  const text = code.trim().replace(/^\$ /, "");
  if (!/\s/.test(text))
    return (
      /^\.\\[\w.\\-]+\.(?:ps1|bat|cmd|exe)$|\\activate$|^\[[\w.]+\]::\w+\(/i.test(text) ||
      isCmdlet(text) ||
      hasRole(text, "standsAlone") ||
      /^\.\/[\w./-]*(?:\/[\w-]+|\.(?:sh|py|ps1))$|^\.\/[\w-]+$/.test(text) ||
      /^(?:scripts?|bin)\/[\w/-]+(?:\.sh)?$/.test(text)
    );

  const unquoted = text.replace(/"[^"]*"|'[^']*'/g, '""');
  const isMessage = /^\S+:(?: |$)|^\S+ (?:ERR!|WARN) /.test(unquoted);
  if (isMessage || /^\S+ : /.test(text)) return false;
  if (/^(?:cd|sudo) |^[A-Z_][A-Z0-9_]*=\S* +\S/.test(text)) return true;
  const { parsed, commands } = shellOf(text);
  const program = commands[0]?.words[0]?.value ?? "";
  if (
    parsed &&
    (commands[0]?.shell || /\.(?:exe|bat|cmd)$/i.test(program)) &&
    OPENS_AS_ON_WINDOWS.test(text) &&
    !MESSAGE.test(unquoted)
  )
    return true;
  const isKnown = hasRole(program, "wellKnown", "standard");
  // Only a well-known program gets the benefit of the doubt: `if (x > 0)` is no broken command.
  const isProse =
    MESSAGE.test(unquoted) ||
    SOURCE_CODE.test(text) ||
    (!isKnown && (!parsed || /^the | (?:[<>]=?|==|[{}*]|is|are|the|an?) /.test(unquoted)));
  // Whatever reads as a dangerous command is one, so that no wording hides it from the curator. That takes longest to tell.
  if (isProse || !(PROGRAM.test(program) || /^\$[{(\w]/.test(program)))
    return (isKnown || /[|;&]| -/.test(unquoted)) && isHarmful(text);
  // "tag it" is English. "deploy it" is too, but stays a command so that its risk is seen.
  return isKnown || !/^[a-z]+ (?:it|them)(?: |$)/.test(text) || isHarmful(text);
}
