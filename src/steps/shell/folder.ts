import { posix } from "node:path";

/** Where a shell stands, as far as its commands tell. */
export interface Location {
  folder?: string;
  /** Where `cd -` and `popd` lead. */
  previous?: Location;
}

const LONGEST_PATH = 1024;
const MOVES = new Set(["cd", "pushd", "Set-Location", "Push-Location"]);

export function joinFolder(base: string | undefined, target: string | undefined): string | undefined {
  if (target === undefined) return base;
  if ((base?.length ?? 0) + target.length > LONGEST_PATH || target.includes("\n")) return "<folder>";
  const path = target.replace(/^\$(?:HOME\b|\{HOME\})/, "~");
  if (/^[~$`]|^[A-Za-z]:[\\/]/.test(path)) return path.replace(/(?<=.)\/$/, "");
  const joined = (path.startsWith("/") ? posix.normalize(path) : posix.join(base ?? ".", path)).replace(
    /(?<=.)\/$/,
    "",
  );
  return joined === "." ? undefined : joined;
}

/** Where `cd`, `pushd` or `popd` leads; undefined for any other command. */
export function locationAfter(from: Location, argv: string[]): Location | undefined {
  const program = argv[0] ?? "";
  if (program === "popd" || program === "Pop-Location") return from.previous ?? {};
  if (!MOVES.has(program)) return undefined;
  const target = argv.slice(1).find((arg) => !/^-[-LPe]$|^(?:-(?:Literal)?Path|-PassThru)$|^\/d$/i.test(arg)) ?? "~";
  return { folder: target === "-" ? from.previous?.folder : joinFolder(from.folder, target), previous: from };
}
