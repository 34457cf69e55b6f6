import { sep } from "node:path";

/** Whether a path is this folder, or lies under it. Both are absolute, and no link is followed. */
export function isWithin(path: string, folder: string): boolean {
  return path === folder || path.startsWith(folder.endsWith(sep) ? folder : folder + sep);
}
