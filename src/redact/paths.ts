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
/** How Windows marks a path that it is not to interpret. */
const VERBATIM = String.raw`(?:\\{2,4}\?\\{1,2})?`;
const SHARED = String.raw`(?!(?:Shared|Public|linuxbrew)\b)`;

const HOMES = new RegExp(
  [
    `${START}(?:/mnt/[a-z]|/[a-z]|/var|/System/Volumes/Data)?/(?:Users|home)/${SHARED}${USER}`,
    `${START}/root${END}`,
    // A Windows account name may hold spaces, which only a following separator can prove.
    String.raw`(?:(?<=file://)/)?${VERBATIM}\b[A-Za-z]:[\\/]{1,2}(?:[Uu]sers|USERS)[\\/]{1,2}${SHARED}(?:${USER}(?: \p{Lu}\p{L}*){1,2}(?=[\\/])|${USER})`,
  ].join("|"),
  "gu",
);

/** Hosts name a project's folder after its path, with dashes for separators: `-Users-sam-shop`. */
const DASHED_HOMES = /(?<![\w-])(?:[A-Za-z]-)?-(?:Users|home)-[\p{L}\p{N}_]+/gu;

/** A drive also as Git Bash names it, and any other part in both normal forms of Unicode. */
function partPattern(part: string): string {
  if (/^[a-z]:$/i.test(part)) return `(?:${VERBATIM}${part}|/${part[0]})`;
  return `(?:${[...new Set([part, part.normalize("NFC"), part.normalize("NFD")])].map(escapeRegExp).join("|")})`;
}

/** Finds a folder in a text. Its pattern is compiled only for a text that may hold the folder's name, which few do. */
function finderOf(path: string, suffix = ""): (text: string, anyCase?: boolean) => RegExp | undefined {
  const parts = path.replace(/[\\/]$/, "").split(/[\\/]/);
  const source = START + parts.map(partPattern).join(String.raw`(?:/|\\{1,2})`) + END + suffix;
  const [exact, caseless] = [new RegExp(source, "g"), new RegExp(source, "gi")];
  const name = /[ -~]*$/.exec(parts.at(-1)?.normalize() ?? "")?.[0] ?? "";
  const isOnWindows = /^(?:[a-z]:|[\\/]{2})/i.test(path);
  return (text, anyCase) => (anyCase || isOnWindows ? caseless : text.includes(name) ? exact : undefined);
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

/** Nothing, or PowerShell's call operator and its variables. */
const STARTS_COMMAND = /(?:^|[;|] )(?:[&.] ["']?)?$/;

function relativeToRoot(text: string, root: string, command: boolean, anyCase = false): string {
  const pattern = rootFinder(root)(text, anyCase);
  if (!pattern) return text;
  return text.replace(pattern, (_, separator, offset) => {
    if (!separator) return ".";
    // A bare name in a command's first word would be looked up on the PATH.
    return command && STARTS_COMMAND.test(text.slice(0, offset)) ? `.${separator}` : "";
  });
}

function shortenHomes(text: string, { home, command }: Places): string {
  // No shell expands `~` inside quotes, and Windows PowerShell expands it in no argument of a program.
  const tilde = (found: string, offset: number, whole: string): string => {
    const isWindowsArgument = found.includes("\\") && /[\w"'-][ =]$/.test(whole.slice(Math.max(offset - 2, 0), offset));
    return command && (whole[offset - 1] === '"' || isWindowsArgument) ? "$HOME" : "~";
  };
  let result = text;
  if (isFolder(home)) {
    const { find, dashed } = homeFinder(home);
    const pattern = find(result);
    if (pattern) result = result.replace(pattern, tilde);
    if (dashed) result = result.replaceAll(dashed, "~-");
  }
  if (/(?:[Uu]sers|USERS)[\\/]|\/home\/|\/root/.test(result)) result = result.replace(HOMES, tilde);
  // Between single quotes it expands nothing, so the home folder steps out of them.
  if (command && result !== text)
    result = result.replace(/(?<=[ =])'~\//g, `"$HOME"'/`).replace(/(?<=[ =])'~(\\[^'"$`]*)'/g, '"$$HOME$1"');
  return /-(?:Users|home)-/.test(result) ? result.replace(DASHED_HOMES, "~") : result;
}

/** Makes paths under the project's root relative, and writes anyone's home folder as `~`. */
export function shortenPaths(text: string, places: Places = {}): string {
  if (!/[\\/]|-(?:Users|home)-/.test(text)) return text;
  const { root, command = false } = places;
  const result = shortenHomes(isFolder(root) ? relativeToRoot(text, root, command) : text, places);
  if (!isFolder(root) || !result.includes("~")) return result;
  const rootFromHome = shortenHomes(root, { home: places.home });
  const isOnWindows = /(?:\b[a-z]:[\\/]{1,2}|\/[a-z]\/)users[\\/]/i.test(text);
  return isFolder(rootFromHome) ? relativeToRoot(result, rootFromHome, command, isOnWindows) : result;
}
