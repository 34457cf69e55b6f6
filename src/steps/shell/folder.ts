import { posix } from "node:path";

/** Where a shell stands, as far as its commands tell. */
export interface Location {
  folder?: string;
  /** Where `cd -` and `popd` lead. */
  previous?: Location;
}

const LONGEST_PATH = 1024;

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
  const program = argv[0];
  if (program === "popd") return from.previous ?? {};
  if (program !== "cd" && program !== "pushd") return undefined;
  const target = argv.slice(1).find((arg) => !/^-[-LPe]$/.test(arg)) ?? "~";
  return { folder: target === "-" ? from.previous?.folder : joinFolder(from.folder, target), previous: from };
}
