import { existsSync, statSync } from "node:fs";
import { delimiter, isAbsolute, join } from "node:path";

const ENDINGS = process.platform === "win32" ? [".exe", ".cmd"] : [""];

export function findProgram(name: string): string | undefined {
  const folders = (process.env.PATH ?? "").split(delimiter).filter((folder) => isAbsolute(folder));
  return folders
    .flatMap((folder) => ENDINGS.map((ending) => join(folder, name + ending)))
    .find((file) => existsSync(file) && statSync(file).isFile());
}
