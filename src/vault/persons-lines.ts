import { readLog } from "./log.ts";
import type { Vault } from "./vault.ts";

/**
 * The lines that a person has ever written into a file, in an editor or with `edit`. Blame would not do: it forgets
 * a line of theirs once anyone else has added to it.
 */
export function personsLines({ dir }: Vault, path: string): string[] {
  const commits = readLog(dir, { paths: [path], withLines: true, options: ["--follow", "--ignore-all-space"] });
  // What lies before its creation is another file that had this name.
  const created = commits.findIndex(({ files }) => files[0]?.status === "A");
  return commits
    .slice(0, created < 0 ? undefined : created + 1)
    .filter(({ byHand, kind }) => byHand || kind === "edit")
    .flatMap(({ addedLines }) => addedLines.map((line) => line.trimEnd()).filter(Boolean));
}
