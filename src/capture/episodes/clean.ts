// The one way by which a transcript's text gets into an episode: redacted first, and cut only then.
import { posix } from "node:path";
import { oneLine } from "../../../vault-schema/ledger-text.ts";
import { redact, shortenPaths } from "../../redact/index.ts";
import { HOME } from "../place.ts";
import { cutAtWord } from "../words/cut.ts";

const PROSE_LENGTH = 500;
const ERROR_LENGTH = 200;
const NAME_LENGTH = 300;

/** How far past the cut the redactor reads, so that it sees the whole of a secret that begins before it. */
const MARGIN = 1500;

function redactAndCut(text: string, root: string | undefined, length: number): string {
  for (let window = length + MARGIN; ; window *= 8) {
    const safe = shortenPaths(redact(text.slice(0, window)), { root, home: HOME });
    // If most of the window was one long secret, the window's torn edge would come before the cut.
    if (window >= text.length || safe.length >= length + MARGIN / 2) return cutAtWord(safe.trim(), length);
  }
}

export function cleanProse(text: string, root: string, length = PROSE_LENGTH): string {
  return redactAndCut(text.replace(/\n{3,}/g, "\n\n"), root, length);
}

export function cleanError(text: string, root: string): string {
  return oneLine(redactAndCut(text, root, ERROR_LENGTH))
    .replace(/ ?[━─]{3,}…?/g, "")
    .replace(/ {2,}/g, " ");
}

/** A path, a branch, a skill or the like. */
export function cleanName(text: string): string {
  return oneLine(redactAndCut(text, undefined, NAME_LENGTH));
}

/** Paths become relative to the folder in which it ran, so that it still works there. */
export function cleanCommand(text: string, root: string, folder: string): string {
  const isInside = folder.startsWith(`${root}/`);
  let safe = shortenPaths(redact(text), { root: folder, home: HOME, command: true });
  // In quotes the home folder has become `$HOME`.
  if (safe.includes("$HOME/")) safe = shortenPaths(safe, { root: folder.replace(/^~/, "$HOME"), command: true });
  if (isInside) safe = safe.replaceAll(`${root}/`, `${posix.relative(folder, root)}/`);
  return oneLine(safe);
}
