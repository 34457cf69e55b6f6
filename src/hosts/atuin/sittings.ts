// A terminal stays open for weeks and goes from project to project. This cuts its commands into stretches of one task.
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { memoized } from "../../../vault-schema/memo.ts";
import type { Row } from "./rows.ts";

/** Longer than a look at a build's output or a browser takes. */
const MAX_PAUSE_MS = 30 * 60 * 1000;
/** These pass only inside a repository. */
const IN_REPOSITORY = /^git (?:status|add|commit|diff|log|push|pull|fetch|checkout|switch|branch|stash)\b[^|;&]*$/;

export interface Sitting {
  root: string;
  rows: [Row, ...Row[]];
}

/** The folder and those above it, the innermost first. A home folder kept in git is not the project of all under it. */
function possibleRoots(folder: string): string[] {
  return folder === homedir() || dirname(folder) === folder ? [] : [folder, ...possibleRoots(dirname(folder))];
}

/** For a folder that is gone or on another machine, the outermost one in which git has worked stands for the checkout. */
function rootFinder(rows: Row[]): (cwd: string) => string {
  const inGit = new Set(
    rows.filter(({ exit, command }) => exit === 0 && IN_REPOSITORY.test(command)).map(({ cwd }) => cwd),
  );
  return memoized((cwd) => {
    const folders = possibleRoots(cwd);
    return folders.find((one) => existsSync(join(one, ".git"))) ?? folders.findLast((one) => inGit.has(one)) ?? cwd;
  });
}

export function sittingsOf(rows: Row[]): Sitting[] {
  const rootOf = rootFinder(rows);
  const sittings: Sitting[] = [];
  for (const row of rows) {
    const [open, root] = [sittings.at(-1), rootOf(row.cwd)];
    const last = open?.rows.at(-1);
    const goesOn = last?.session === row.session && row.time - last.time - last.duration <= MAX_PAUSE_MS;
    if (goesOn && open?.root === root) open.rows.push(row);
    else sittings.push({ root, rows: [row] });
  }
  return sittings;
}
