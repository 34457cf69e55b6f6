import { COMMITTER, tryGit } from "./git.ts";
import type { Vault } from "./vault.ts";

/**
 * The lines that a person has ever written into a file, in an editor or with `edit`. Blame would not do: it forgets
 * a line of theirs once anyone else has added to it.
 */
export function personsLines({ dir }: Vault, path: string): string[] {
  const args = ["log", "--follow", "--patch", "--unified=0", "--ignore-all-space", "--format=%x00%cn%n%s", "--", path];
  const commits = tryGit(dir, args, { env: { GIT_LITERAL_PATHSPECS: "1" } })
    .stdout.toString()
    .split("\0")
    .slice(1);
  // What lies before its creation is another file that had this name.
  const created = commits.findIndex((commit) => /^new file mode /m.test(commit));
  return commits
    .slice(0, created < 0 ? undefined : created + 1)
    .filter((commit) => !commit.startsWith(`${COMMITTER.name}\n`) || commit.startsWith(`${COMMITTER.name}\nedit:`))
    .flatMap((commit) => commit.match(/(?<=^\+)(?!\+\+ ).*\S/gm) ?? []);
}
