import { isAbsolute, relative, sep } from "node:path";

/** Whether a path is this folder, or lies under it, as this system compares them. No link is followed. */
export function isWithin(path: string, folder: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== ".." && !isAbsolute(way);
}
