/** Begins the name of each temporary folder in which Wellworn runs the person's agent. */
export const RUN_FOLDER_PREFIX = "wellworn-run-";

const RUN_FOLDER = new RegExp(String.raw`[\\/]${RUN_FOLDER_PREFIX}[A-Za-z0-9]{6}(?:$|[\\/])`);

export function isOwnRun(folder: string): boolean {
  return RUN_FOLDER.test(folder);
}
