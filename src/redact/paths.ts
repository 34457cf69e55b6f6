import { escapeRegExp } from "es-toolkit/string";
import { memoized } from "../../vault-schema/memo.ts";

export interface Places {
  /** The project's root, as the transcript spells it. */
  root?: string;
  /** A home folder outside the usual places, which are always recognised. */
  home?: string;
  /** The text is a shell command, which must still work afterwards. */
  command?: boolean;
}

/** A path starts here: not in the middle of another path or of a web address, whose host may be hidden. */
const START = String.raw`(?:(?<![\w.~/\\)}-]|://<redacted:host>)|(?<=file://|\s-[A-Za-z]|:-|\\n))`;
const END = String.raw`(?![\w-]|\.\w)`;
const USER = String.raw`[\p{L}\p{N}_][\p{L}\p{N}_.@-]*(?<!\.)`;
const SHARED = String.raw`(?!(?:Shared|Public|linuxbrew)\b)`;

const HOMES = new RegExp(
  [
    `${START}(?:/mnt/[a-z]|/[a-z]|/var|/System/Volumes/Data)?/(?:Users|home)/${SHARED}${USER}`,
    `${START}/root${END}`,
    // A Windows account name may hold spaces, which only a following separator can prove.
    String.raw`(?:(?<=file://)/)?\b[A-Za-z]:[\\/]{1,2}[Uu]sers[\\/]{1,2}${SHARED}(?:${USER}(?: \p{Lu}\p{L}*){1,2}(?=[\\/])|${USER})`,
  ].join("|"),
  "gu",
);

/** Hosts name a project's folder after its path, with dashes for separators: `-Users-sam-shop`. */
const DASHED_HOMES = /(?<![\w-])(?:[A-Za-z]-)?-(?:Users|home)-[\p{L}\p{N}_]+/gu;

/** Finds a folder in a text. Its pattern is compiled only for a text that holds the folder's name, which few do. */
function finderOf(path: string, suffix = ""): (text: string) => RegExp | undefined {
  const parts = path.replace(/[\\/]$/, "").split(/[\\/]/);
  const literal = parts.map(escapeRegExp).join(String.raw`(?:/|\\{1,2})`);
  const pattern = new RegExp(START + literal + END + suffix, "g");
  const name = parts.at(-1) ?? "";
  return (text) => (text.includes(name) ? pattern : undefined);
}

const rootFinder = memoized((root) => finderOf(root, String.raw`((?:/|\\{1,2})(?=[^\s"'\`/\\:;,)]))?`));

const homeFinder = memoized((home) => {
  // Only the known home tells where a dashed account name such as `sam-lee` ends.
  const dashed = `${home.replace(/[^A-Za-z0-9]/g, "-")}-`;
  return { find: finderOf(home), dashed: dashed.lastIndexOf("-", dashed.length - 2) > 0 ? dashed : undefined };
});

function isFolder(path: string | undefined): path is string {
  return path !== undefined && /[\\/][^\\/]/.test(path);
}

function relativeToRoot(text: string, root: string, command: boolean): string {
  const pattern = rootFinder(root)(text);
  if (!pattern) return text;
  return text.replace(pattern, (_, separator, offset) => {
    if (!separator) return ".";
    // A bare name in a command's first word would be looked up on the PATH.
    return command && offset === 0 ? `.${separator}` : "";
  });
}

function shortenHomes(text: string, { home, command }: Places): string {
  // The shell does not expand `~` inside quotes.
  const tilde = (_: string, offset: number, whole: string): string =>
    command && whole[offset - 1] === '"' ? "$HOME" : "~";
  let result = text;
  if (isFolder(home)) {
    const { find, dashed } = homeFinder(home);
    const pattern = find(result);
    if (pattern) result = result.replace(pattern, tilde);
    if (dashed) result = result.replaceAll(dashed, "~-");
  }
  if (/[Uu]sers[\\/]|\/home\/|\/root/.test(result)) result = result.replace(HOMES, tilde);
  // Between single quotes it expands nothing, so the home folder steps out of them.
  if (command && result !== text) result = result.replace(/(?<=[ =])'~\//g, `"$HOME"'/`);
  return /-(?:Users|home)-/.test(result) ? result.replace(DASHED_HOMES, "~") : result;
}

/** Makes paths under the project's root relative, and writes anyone's home folder as `~`. */
export function shortenPaths(text: string, places: Places = {}): string {
  if (!/[\\/]|-(?:Users|home)-/.test(text)) return text;
  const { root, command = false } = places;
  const result = shortenHomes(isFolder(root) ? relativeToRoot(text, root, command) : text, places);
  if (!isFolder(root) || !result.includes("~")) return result;
  const rootFromHome = shortenHomes(root, { home: places.home });
  return isFolder(rootFromHome) ? relativeToRoot(result, rootFromHome, command) : result;
}
