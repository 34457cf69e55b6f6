import { delimiter, dirname, isAbsolute, resolve } from "node:path";
import which from "which";

/** Never from a relative folder of the PATH, or the working folder as on Windows: a checkout could plant a program there. */
export function findProgram(name: string): string | undefined {
  const folders = (process.env.PATH ?? "").split(delimiter).filter(isAbsolute);
  const found = which.sync(name, { all: true, nothrow: true });
  return found?.find((file) => folders.some((folder) => resolve(folder) === dirname(file)));
}
