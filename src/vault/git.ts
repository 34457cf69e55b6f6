import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readFileSync, rmSync, statfsSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { UserError } from "../../vault-schema/user-error.ts";
import { COMMITTER } from "./commit-message.ts";
import { readText } from "./files.ts";

/** Whatever the person has set up for their own repositories must not act on the vault. */
const OVERRIDES = [
  "core.hooksPath=/dev/null",
  "core.excludesFile=/dev/null",
  "core.attributesFile=/dev/null",
  "core.autocrlf=false",
  "core.fsmonitor=false",
  "core.quotePath=false",
  "core.compression=1",
  // Left to itself git does not wait for the disk, and a power cut can leave a branch that names an empty object.
  "core.fsync=objects,reference",
  "core.fsyncMethod=batch",
  "commit.gpgSign=false",
  "log.showSignature=false",
  "gc.autoDetach=false",
].flatMap((setting) => ["-c", setting]);

export class GitFailure extends UserError {}

export interface GitOptions {
  input?: string | Buffer;
  /** Keep the person's own git settings, which hold their credentials, for a command that reaches a remote. */
  remote?: boolean;
  env?: Record<string, string>;
  timeout?: number;
}

export interface GitResult {
  ok: boolean;
  stdout: Buffer;
  stderr: string;
}

/** Git's variables that say how to reach a remote, and none that names a repository. */
const FOR_REMOTES = /^GIT_(EXEC_PATH|SSH|ASKPASS|TERMINAL_PROMPT|SSL|HTTP|PROXY|ALLOW_PROTOCOL|CONFIG_(?!PARAMETERS))/;

function environment(dir: string, { remote, env }: GitOptions): NodeJS.ProcessEnv {
  const kept = remote ? FOR_REMOTES : /^GIT_EXEC_PATH$/;
  return {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith("GIT_") || kept.test(name))),
    ...(!remote && { GIT_CONFIG_GLOBAL: "/dev/null", GIT_CONFIG_NOSYSTEM: "1" }),
    GIT_DIR: join(dir, ".git"),
    GIT_WORK_TREE: dir,
    GIT_AUTHOR_NAME: COMMITTER.name,
    GIT_AUTHOR_EMAIL: COMMITTER.email,
    GIT_COMMITTER_NAME: COMMITTER.name,
    GIT_COMMITTER_EMAIL: COMMITTER.email,
    LC_ALL: "C",
    ...env,
  };
}

function missingGit(): UserError {
  return new UserError("git was not found on the PATH. Wellworn keeps its vault in git: install it and try again.");
}

export function requireGit(): void {
  if (spawnSync("git", ["--version"], { windowsHide: true }).error) throw missingGit();
}

/** Git often says only that it could not write, and has taken back what it wrote. */
function withFullDiskNamed(dir: string, stderr: string): string {
  return stderr.replace(/^(?:fatal|error): .*(?:write|create|index-pack|unpack).*/m, (line) => {
    const { blocks, bavail, bsize } = statfsSync(dir);
    return blocks > 0 && bavail * bsize < 1024 * 1024 ? `${line}; ENOSPC` : line;
  });
}

/** Runs git on the repository in `dir`, and never on one above it. */
export function tryGit(dir: string, args: string[], options: GitOptions = {}): GitResult {
  const { status, signal, stdout, stderr, error } = spawnSync("git", [...OVERRIDES, ...args], {
    cwd: dir,
    env: environment(dir, options),
    input: options.input,
    timeout: options.timeout,
    maxBuffer: Number.POSITIVE_INFINITY,
    windowsHide: true,
  });
  if ((error as NodeJS.ErrnoException | undefined)?.code === "ENOENT") throw missingGit();
  return {
    ok: status === 0,
    stdout,
    stderr:
      withFullDiskNamed(dir, stderr?.toString() ?? "") ||
      (error?.message ?? (signal ? `it was ended by ${signal}` : "")),
  };
}

export function gitBytes(dir: string, args: string[], options?: GitOptions): Buffer {
  const { ok, stdout, stderr } = tryGit(dir, args, options);
  if (ok) return stdout;
  const cause = /^(?:fatal|error): (.*)/m.exec(stderr)?.[1] ?? stderr.trim().split("\n")[0];
  throw new GitFailure(`git ${args[0]} failed in ${dir}: ${cause}`);
}

export function git(dir: string, args: string[], options?: GitOptions): string {
  return gitBytes(dir, args, options).toString();
}

/** Nearly always the branch has a file of its own, and reading that spares starting git. */
function looseHead(dir: string): string | undefined {
  const folder = gitFolder(dir);
  const branch = /^ref: (refs\/heads\/\S+)\n$/.exec(readText(folder, "HEAD") ?? "")?.[1];
  return branch && /^([0-9a-f]{40,64})\n$/.exec(readText(folder, branch) ?? "")?.[1];
}

/** A commit's id, or nothing if there is no such revision. */
export function resolveCommit(dir: string, revision: string): string | undefined {
  const head = revision === "HEAD" && looseHead(dir);
  if (head) return head;
  const { ok, stdout } = tryGit(dir, ["rev-parse", "--quiet", "--verify", `${revision}^{commit}`]);
  return ok ? stdout.toString().trim() : undefined;
}

/** Nothing for a vault that has no commit, or is not there yet. */
export function readHead(dir: string): string | undefined {
  return existsSync(join(gitFolder(dir), "HEAD")) ? resolveCommit(dir, "HEAD") : undefined;
}

/** Wellworn commits what is on disk and stages nothing, so the index holds nothing that the last commit does not. */
export function resetIndex(dir: string): void {
  rmSync(join(gitFolder(dir), "index"), { force: true });
  if (resolveCommit(dir, "HEAD")) git(dir, ["read-tree", "HEAD"]);
}

/** `.git`, or the folder that it names when the vault is a submodule. */
export function gitFolder(dir: string): string {
  const path = join(dir, ".git");
  if (!statSync(path, { throwIfNoEntry: false })?.isFile()) return path;
  return resolve(dir, readFileSync(path, "utf8").replace("gitdir:", "").trim());
}

/** A folder whose stamp changes with every commit. */
export function branchesPath(dir: string): string {
  return join(gitFolder(dir), "refs", "heads");
}

/** The line of an ignore file for exactly this path from the repository's root. */
export function excludePattern(path: string): string {
  return `/${path.replace(/[\\*?[ ]/g, "\\$&").replace(/[\r\n]/g, "?")}`;
}

export type ObjectFormat = "sha1" | "sha256";

export function formatOfId(id: string): ObjectFormat {
  return id.length === 64 ? "sha256" : "sha1";
}

export function objectFormat(dir: string): ObjectFormat {
  return /^\s*objectformat\s*=\s*sha256/im.test(readText(gitFolder(dir), "config") ?? "") ? "sha256" : "sha1";
}

/** An id that is only compared with others of Wellworn's own making needs no format. */
export function blobId(content: string | Uint8Array, format: ObjectFormat = "sha1"): string {
  return createHash(format)
    .update(`blob ${Buffer.byteLength(content)}\0`)
    .update(content)
    .digest("hex");
}

export function isBlobOf(id: string | undefined, content: string | Uint8Array): boolean {
  return id !== undefined && blobId(content, formatOfId(id)) === id;
}

/** The contents of blobs, each named by its id or as `revision:path`. Undefined where there is none. */
export function readBlobs(dir: string, names: string[]): (Buffer | undefined)[] {
  if (names.length === 0) return [];
  const output = gitBytes(dir, ["cat-file", "--batch", "--buffer"], { input: `${names.join("\n")}\n` });
  let offset = 0;
  return names.map(() => {
    const start = output.indexOf("\n", offset) + 1;
    const size = /^\w+ \w+ (\d+)\n$/.exec(output.toString("utf8", offset, start))?.[1];
    offset = size === undefined ? start : start + Number(size) + 1;
    return size === undefined ? undefined : output.subarray(start, offset - 1);
  });
}
