// The one way by which a transcript's text gets into an episode: redacted first, and cut only then.
import { posix } from "node:path";
import { oneLine } from "../../../vault-schema/ledger-text.ts";
import { detached, memoized } from "../../../vault-schema/memo.ts";
import { redact, shortenPaths } from "../../redact/index.ts";
import { messagesIn } from "../../text/json-error.ts";
import { HOME } from "../place.ts";
import { cutAtWord } from "../words/cut.ts";

const PROSE_LENGTH = 500;
const ERROR_LENGTH = 300;
const NAME_LENGTH = 300;
const DESCRIPTION_LENGTH = 100;
/** Room for a name, an id or a path. What is longer is content. */
const VALUE_LENGTH = 60;
/** A value may be short once its secret or its project's root is gone. */
const LONGEST_READ_VALUE = 300;

/** How far past the cut the redactor reads at least, so that it sees the whole of a secret that begins before it. */
const MARGIN = 300;
const LONGEST_WORD = 16 * 1024;

/** Commands, their descriptions and their errors repeat. */
const redactOnce = memoized(redact);

function wordEnd(text: string, from: number): number {
  const space = text.slice(from, from + LONGEST_WORD).search(/\s/);
  return from + (space < 0 ? LONGEST_WORD : space);
}

function redactAndCut(text: string, root: string | undefined, length: number): string {
  for (let end = wordEnd(text, length + MARGIN); ; end = wordEnd(text, 2 * end)) {
    const safe = shortenPaths(redactOnce(text.slice(0, end)), { root, home: HOME }).trim();
    // If much of it was a secret, the end of what was read would come before the cut.
    if (end >= text.length || safe.length >= length + MARGIN / 2) return detached(cutAtWord(safe, length));
  }
}

export function cleanProse(text: string, root: string, length = PROSE_LENGTH): string {
  return redactAndCut(text, root, length)
    .replace(/[ \t]+$/gm, "")
    .replace(/\n{3,}/g, "\n\n");
}

export function cleanError(text: string, root: string): string {
  // The words of an error in JSON may stand behind the cut.
  const words = text.length > ERROR_LENGTH ? messagesIn(text).join(": ") : "";
  return oneLine(redactAndCut(words || text, root, ERROR_LENGTH))
    .replace(/ ?[━─]{3,}…?/g, "")
    .replace(/ {2,}/g, " ")
    .trim();
}

export function cleanDescription(text: string, root: string): string {
  return oneLine(redactAndCut(text, root, DESCRIPTION_LENGTH)).replace(/\s+/g, " ");
}

/** Empty unless the value is short and on one line. It is redacted beside its name, which may be all that marks a secret. */
export function cleanArgument(name: string, value: unknown, root: string): string {
  const text = typeof value === "string" ? value.trim() : (JSON.stringify(value) ?? "");
  if (text.length > LONGEST_READ_VALUE || text.includes("\n")) return "";
  const label = `${JSON.stringify(name)}: "`;
  const pair = redact(`${label}${text}"`);
  if (!pair.startsWith(label) || !pair.endsWith('"')) return "";
  const safe = oneLine(shortenPaths(redact(pair.slice(label.length, -1)), { root, home: HOME }));
  return safe.length > VALUE_LENGTH ? "" : detached(safe);
}

/** A path, a branch, a skill or the like. */
export const cleanName = memoized((text): string => oneLine(redactAndCut(text, undefined, NAME_LENGTH)));

/** Paths become relative to the folder in which it ran, so that it still works there. */
export function cleanCommand(text: string, root: string, folder: string): string {
  let safe = shortenPaths(redactOnce(text), { root: folder, home: HOME, command: true });
  // In quotes the home folder has become `$HOME`.
  if (/\$HOME[\\/]/.test(safe)) safe = shortenPaths(safe, { root: folder.replace(/^~/, "$HOME"), command: true });
  if (folder.startsWith(`${root}/`)) safe = safe.replaceAll(`${root}/`, `${posix.relative(folder, root)}/`);
  return detached(oneLine(safe));
}
