// A program and its arguments as the text of a host's setting, for the shell in which the host will run it.
import { posixWord, powerShellQuoted } from "../../text/shell-words.ts";

/** PowerShell takes the curled ones for quotes too. */
const SINGLE_QUOTES = /(['‘’‚‛]+)|[^\w:./'‘’‚‛-]+/g;

/**
 * A word that bash and PowerShell read alike. It begins bare, as a path does, since PowerShell takes a quoted first word
 * for text and not for a program. Both shells join the quoted pieces that follow.
 */
function inEitherShell(word: string): string {
  return word.replaceAll("\\", "/").replace(SINGLE_QUOTES, (piece, quotes) => (quotes ? `"${piece}"` : `'${piece}'`));
}

/** For a host that on Windows uses Git Bash where there is one, and PowerShell otherwise. */
export function windowsLine(words: string[]): string {
  return words.map(inEitherShell).join(" ");
}

/** Hosts replace `$NAME` in a setting before any shell sees the quotes around it, so a quote follows each `$`. */
export function commandLine(words: string[], { mayUseGitBash = false, mayUseCmd = false }): string {
  if (process.platform !== "win32") return words.map((word) => posixWord(word).replaceAll("$", "$$''")).join(" ");
  if (mayUseCmd) return words.map((word) => `"${word.replaceAll("\\", "/")}"`).join(" ");
  if (mayUseGitBash) return windowsLine(words);
  const quoted = words.map((word) => (/[$‘’‚‛]/.test(word) ? inEitherShell(word) : powerShellQuoted(word)));
  return `& ${quoted.join(" ")}`;
}
