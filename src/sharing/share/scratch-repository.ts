// A temporary repository in which the proposal is built. No file of the team's is ever checked out.

import { spawnSync } from "node:child_process";
import { UserError } from "../../../vault-schema/user-error.ts";
import { data, fastImport, fileCommand, MODES, quotePath } from "../../vault/fast-import.ts";
import { formatOfId, type GitResult, git, type ObjectFormat, tryGit } from "../../vault/git.ts";
import { loadContents, readTree, textOf } from "../../vault/trees.ts";
import type { PackedFile } from "../skill-package.ts";
import { withoutLogin } from "./target.ts";

const TIME_LIMIT_MS = 600_000;
const PROPOSAL = "refs/heads/proposal";

export interface Remote {
  url: string;
  /** After the person's own credential helpers, `gh` is asked. */
  throughGh: boolean;
}

export interface Author {
  name: string;
  email: string;
}

export interface TeamSkill {
  folder: string;
  text: string;
}

function reach(dir: string, { throughGh }: Remote, args: string[]): GitResult {
  const helper = throughGh ? ["-c", "credential.helper=!gh auth git-credential"] : [];
  const env = { GIT_TERMINAL_PROMPT: process.stdin.isTTY ? "1" : "0" };
  return tryGit(dir, [...helper, ...args], { remote: true, timeout: TIME_LIMIT_MS, env });
}

function failure(what: string, { stderr }: GitResult): UserError {
  const said = stderr.match(
    /(?<=^remote: ).*\S|(?<=\[(?:remote )?rejected\] .*\().*(?=\))|^(?:ssh: |ERROR: ).*|.*Permission denied.*/gm,
  );
  const cause = said?.slice(0, 3).join("; ") ?? /^(?:fatal|error): (.*)/m.exec(stderr)?.[1] ?? stderr.trim();
  return new UserError(withoutLogin(`${what}: ${cause}`));
}

/** Who the person is to git where they stand, a repository's own settings included. */
export function configuredAuthor(): Partial<Author> {
  const setting = (key: string): string | undefined =>
    spawnSync("git", ["config", "--get", key], { encoding: "utf8", windowsHide: true }).stdout?.trim() || undefined;
  const { GIT_AUTHOR_NAME, GIT_AUTHOR_EMAIL } = process.env;
  return { name: GIT_AUTHOR_NAME || setting("user.name"), email: GIT_AUTHOR_EMAIL || setting("user.email") };
}

export interface Branches {
  main: string | undefined;
  names: string[];
  format: ObjectFormat;
}

export function listBranches(dir: string, remote: Remote): Branches {
  const result = reach(dir, remote, ["ls-remote", "--symref", "--", remote.url, "HEAD", "refs/heads/*"]);
  if (!result.ok) throw failure(`${remote.url} cannot be reached`, result);
  const listed = result.stdout.toString();
  const names: string[] = listed.match(/(?<=\trefs\/heads\/).+/g) ?? [];
  const format = formatOfId(/^[\da-f]+(?=\t)/m.exec(listed)?.[0] ?? "");
  const stated = /^ref: refs\/heads\/(.+)\tHEAD$/m.exec(listed)?.[1];
  return { main: [stated, "main", "master"].find((name) => name && names.includes(name)), names, format };
}

/** Returns the branch's last commit, which is all that is fetched of it. */
export function fetchBranch(dir: string, remote: Remote, branch: string, depth = "--depth=1"): string {
  const result = reach(dir, remote, ["fetch", "--quiet", "--no-tags", depth, "--", remote.url, `refs/heads/${branch}`]);
  if (!result.ok) throw failure(`${branch} cannot be fetched from ${remote.url}`, result);
  return git(dir, ["rev-parse", "FETCH_HEAD"]).trim();
}

export function skillsAt(dir: string, commit: string): TeamSkill[] {
  const skills = [...readTree(dir, commit)].filter(
    ([path, { mode }]) => /\/skill\.md$/i.test(path) && mode.startsWith("100"),
  );
  loadContents(
    dir,
    skills.map(([, file]) => file),
  );
  return skills.map(([path, file]) => ({ folder: path.slice(0, path.lastIndexOf("/")), text: textOf(file) }));
}

export interface Proposed {
  parent: string;
  folder: string;
  files: PackedFile[];
  author: Author;
  message: string;
}

/** One commit that makes the folder hold these files and no other. Returns it, with its diff. */
export function commitSkill(
  dir: string,
  { parent, folder, files, author, message }: Proposed,
): { commit: string; diff: string } {
  const who = `${author.name.replace(/[<>\n]/g, "")} <${author.email.replace(/[<>\n]/g, "")}>`;
  const stream = [
    `commit ${PROPOSAL}\nmark :1\ncommitter ${who} ${Math.floor(Date.now() / 1000)} +0000\n`,
    ...data(message),
    `from ${parent}\nD ${quotePath(folder)}\n`,
    ...files.flatMap(({ path, bytes, executable }) =>
      fileCommand(`${folder}/${path}`, bytes, executable ? MODES.executable : MODES.plain),
    ),
    "\nget-mark :1\n",
  ];
  const [commit = ""] = fastImport(dir, stream);
  return { commit, diff: git(dir, ["diff-tree", "--patch", parent, commit]) };
}

export function hasPath(dir: string, commit: string, path: string): boolean {
  return tryGit(dir, ["cat-file", "-e", `${commit}:${path}`]).ok;
}

export function holdTheSame(dir: string, a: string, b: string): boolean {
  return tryGit(dir, ["diff-tree", "--quiet", a, b]).ok;
}

/** Never forced. `deepen` fetches the history that a fork which lags behind may lack. */
export function pushBranch(dir: string, remote: Remote, commit: string, branch: string, deepen: () => void): void {
  const push = (): GitResult => reach(dir, remote, ["push", "--", remote.url, `${commit}:refs/heads/${branch}`]);
  let result = push();
  if (/shallow update not allowed/.test(result.stderr)) {
    deepen();
    result = push();
  }
  if (!result.ok) throw failure(`${remote.url} rejected the push`, result);
}
