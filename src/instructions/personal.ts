// What keeps a line out of a file that a team shares, unless the person chooses it.
import { basename } from "node:path";
import type { LineSubject } from "../../vault-schema/finding.ts";
import { redact, shortenPaths } from "../redact/index.ts";

const HOME_PATH = /(?<![\w/])~[\\/]|\$\{?HOME\b|%(?:USERPROFILE|(?:LOCAL)?APPDATA)%|\$env:USERPROFILE/i;
const INSTALLED_HERE =
  /\bPATH\b|command not found|(?<![\w.])\/(?:opt|usr\/local|nix\/store|Applications|Volumes|mnt)\/|\b[A-Z]:\\/;
/** A long number, a UUID or a long run of hex digits. */
const IDENTIFIER = /(?<![\w.])\d{9,}\b|\b[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}\b|\b[\da-f]{32}\b/i;
/** An option or variable that picks a login, with a value that is no blank. */
const LOGIN =
  /(?:--(?:account|subscription|user(?:name)?)(?:-id)?[ =]|\b[A-Z_]*(?:_PROFILE|ACCOUNT(?:_ID)?|USER(?:NAME)?)=|\baws\b[^`]* --profile[ =])["']?\w/;

/** Why a line may be true only of this machine or person, or nothing if it is the project's. */
export function personalReason(text: string, about: LineSubject | undefined, home: string): string | undefined {
  if (HOME_PATH.test(text) || shortenPaths(text, { home }) !== text) return "it names a home folder";
  if (text.includes("<redacted:") || redact(text) !== text) return "it holds a secret or an address";
  // As in a branch `sam/fix` or a login `sam@build`.
  const namesPerson = text.split(/[\s`"'=]/).some((word) => /^([^/@]+)[/@]/.exec(word)?.[1] === basename(home));
  if (IDENTIFIER.test(text) || LOGIN.test(text) || namesPerson) return "it names an account";
  return about === "machine" || INSTALLED_HERE.test(text) ? "it depends on this machine" : undefined;
}
