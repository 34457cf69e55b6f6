// One path has many spellings, most of them on Windows. A history may come from any system, so nothing here asks which
// one this is.

const DRIVE = /^[a-z]:(?:\/|$)/i;
/** How Git Bash, Cygwin and WSL name a drive. */
const MOUNTED_DRIVE = /^(?:\/(?:mnt|cygdrive))?\/([a-z])(?=\/|$)/i;
/** Most paths are POSIX ones in ASCII, and have no other spelling. */
const ORDINARY = /^(?:~|(?!\/(?:mnt\/|cygdrive\/)?[a-z](?:\/|$)))(?:\/[\w.@+-]+)+$/i;

function fromFileUrl(url: string): string {
  const path = url.replace(/^file:(?:\/\/(?:localhost)?(?=\/|[a-z]:))?/i, "").replace(/^\/(?=[a-z](?::|%3a))/i, "");
  return path.replace(/(?:%[\da-f]{2})+/gi, (bytes) => Buffer.from(bytes.replaceAll("%", ""), "hex").toString());
}

/** With single forward slashes, none at the end, and no prefix that only says how to read it. Its letters stay. */
export function plainPath(path: string): string {
  if (ORDINARY.test(path)) return path;
  return (/^file:\//i.test(path) ? fromFileUrl(path) : path)
    .replaceAll("\\", "/")
    .replace(/^\/(?=[a-z]:(?:\/|$))/i, "")
    .replace(/^\/\/[?.]\/(UNC\/)?/i, (_, share) => (share ? "//" : ""))
    .replace(/^\/\/wsl(?:\$|\.localhost)\/[^/]+(?=\/)/i, "")
    .replace(/(?<=[^/]\/)\/+/g, "")
    .replace(/(?<=.)\/$/, "");
}

/** Takes a plain path. */
export function isWindowsPath(path: string): boolean {
  return DRIVE.test(path) || MOUNTED_DRIVE.test(path) || path.startsWith("//");
}

/** Equal for all spellings of one path. `anyCase` says that it is from Windows, which a path from `~` does not show. */
export function pathKey(path: string, anyCase = false): string {
  if (!anyCase && ORDINARY.test(path)) return path;
  const plain = plainPath(path).normalize().replace(MOUNTED_DRIVE, "$1:");
  return anyCase || isWindowsPath(plain) ? plain.toLowerCase() : plain;
}

/** The way down from a folder to a path, as the path spells it. Empty for the folder itself, and nothing outside it. */
export function pathBelow(folder: string, path: string, anyCase = false): string | undefined {
  const [outer, inner] = [pathKey(folder, anyCase), pathKey(path, anyCase)];
  if (inner === outer) return "";
  if (!inner.startsWith(`${outer}/`)) return undefined;
  const depth = inner.slice(outer.length + 1).split("/").length;
  return plainPath(path).split("/").slice(-depth).join("/");
}

/** The path, with the folders that it shares with `model` spelled as they are there. Both are plain. */
export function spelledLike(model: string, path: string, anyCase = false): string {
  if (!anyCase && ORDINARY.test(model) && ORDINARY.test(path)) return path;
  for (let folder = model; folder.length > 1; folder = folder.slice(0, Math.max(folder.lastIndexOf("/"), 0))) {
    const below = pathBelow(folder, path, anyCase);
    if (below !== undefined) return below === "" ? folder : `${folder}/${below}`;
  }
  return path;
}
