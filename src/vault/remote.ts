// The vault's calls that reach a remote. They run with the person's own git settings, which hold their credentials.
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { UserError } from "../../vault-schema/user-error.ts";
import { formatOfId, type GitOptions, type GitResult, git, objectFormat, resolveCommit, tryGit } from "./git.ts";
import { FETCHED_REF } from "./quarantine.ts";
import { expandHome, hasRepository } from "./vault.ts";

const DEFAULT_BRANCH = "refs/heads/main";
/** Long enough to type a password. */
const ANSWER_SECONDS = 120;

export interface Remote {
  url: string;
  /** The branch that holds the vault, in full. */
  ref: string;
  /** Nothing while the remote is empty. */
  tip: string | undefined;
  /** Its other branches, and its tags. */
  otherRefs: string[];
}

/** A URL may carry a token as its user or password. */
export function withoutCredentials(text: string): string {
  return text.replace(/(?<=\bhttps?:\/\/)[^/\s]*@|(?<=:\/\/[^/\s:@]*):[^/\s]*(?=@)/gi, "");
}

/** As git reads it: without a colon before its first slash, it is a folder. */
export function remoteUrl(typed: string, from = process.cwd()): string {
  if (!/^[^-\s][^\n\r]*$/.test(typed)) throw new UserError("that is no git URL; give one as `git clone` takes it", 2);
  return /^[^/\\]{2,}?:/.test(typed) ? typed : resolve(from, expandHome(typed));
}

export function readOrigin(dir: string): string | undefined {
  const url = hasRepository({ dir }) && tryGit(dir, ["config", "remote.origin.url"]).stdout.toString().trim();
  return url ? remoteUrl(url, dir) : undefined;
}

export function writeOrigin(dir: string, url: string): void {
  if (readOrigin(dir) === url) return;
  git(dir, ["config", "--replace-all", "remote.origin.fetch", "+refs/heads/*:refs/remotes/origin/*"]);
  git(dir, ["config", "--replace-all", "remote.origin.url", url]);
}

/** Moves the remote-tracking branch, only so that the person's own `git log` shows it. */
export function track(dir: string, { ref }: Remote, commit: string): void {
  git(dir, ["update-ref", ref.replace("refs/heads/", "refs/remotes/origin/"), commit]);
}

function gitWithRemote(dir: string, args: string[], options: GitOptions = {}): GitResult {
  const env = {
    GIT_HTTP_LOW_SPEED_LIMIT: "1",
    GIT_HTTP_LOW_SPEED_TIME: String(ANSWER_SECONDS),
    ...(!process.stdin.isTTY && { GIT_TERMINAL_PROMPT: "0" }),
    ...options.env,
  };
  return tryGit(dir, args, { ...options, env, remote: true });
}

/** Git's first lines name the cause, and the rest is advice that fits any. */
function causeOf({ stdout, stderr }: GitResult): string {
  if (stderr.includes("ETIMEDOUT")) return `no answer in ${ANSWER_SECONDS} seconds`;
  const lines = [...stderr.split(/[\r\n]+/), /^!\t.*\t(.*)/m.exec(stdout.toString())?.[1] ?? ""]
    .filter(
      (line) =>
        !/^(hint|warning):|failed to push some refs|Could not read from remote|^(Please make|and the)/i.test(line),
    )
    .map((line) => line.replace(/^((remote|fatal|error): *)+/, "").replace(/[.\s]+$/, ""))
    .filter(Boolean);
  return withoutCredentials(lines.slice(0, 3).join("; ")).slice(0, 400) || "git gave no reason";
}

/** Changes nothing, and needs no vault. */
export function listRemote(vaultDir: string, url: string): Remote {
  const args = ["ls-remote", "--symref", "--", url, "HEAD", "refs/heads/*", "refs/tags/*"];
  const options = { timeout: ANSWER_SECONDS * 1000, env: { GIT_DIR: join(vaultDir, ".git") } };
  const result = gitWithRemote(existsSync(vaultDir) ? vaultDir : homedir(), args, options);
  if (!result.ok) throw new UserError(`${withoutCredentials(url)} cannot be reached (${causeOf(result)})`);
  const listing = result.stdout.toString();
  const tips = new Map([...listing.matchAll(/^(\w+)\t(refs\/[^\s^]+)$/gm)].map(([, id, ref = ""]) => [ref, id]));
  const branches = [...tips.keys()].filter((ref) => ref.startsWith("refs/heads/"));
  const wanted = [DEFAULT_BRANCH, /^ref: (\S+)\tHEAD$/m.exec(listing)?.[1] ?? "", ...branches];
  const ref = wanted.find((one) => branches.includes(one)) ?? DEFAULT_BRANCH;
  return { url, ref, tip: tips.get(ref), otherRefs: [...tips.keys()].filter((one) => one !== ref) };
}

/** Returns the tip that arrived, which may be newer than the one that was listed. */
export function fetchInto(quarantine: string, { url, ref }: Remote): string {
  const options = ["--quiet", "--no-tags", "--no-prune", "--no-recurse-submodules", "--update-head-ok"];
  const result = gitWithRemote(quarantine, ["fetch", ...options, "--", url, `+${ref}:${FETCHED_REF}`]);
  const tip = result.ok && resolveCommit(quarantine, FETCHED_REF);
  if (tip) return tip;
  throw new UserError(`${withoutCredentials(url)} could not be fetched (${causeOf(result)})`);
}

export class OtherFormat extends UserError {}

function otherFormat(dir: string, url: string): OtherFormat {
  const ours = objectFormat(dir);
  const [own, other] = ours === "sha1" ? ["SHA-1", "SHA-256"] : ["SHA-256", "SHA-1"];
  return new OtherFormat(
    `the vault is a ${own} repository and ${withoutCredentials(url)} a ${other} one, and git cannot exchange between the two; ` +
      `name a remote made with \`git init --bare --object-format=${ours}\`, or sync this one into a new vault with --vault DIR`,
  );
}

/** An empty remote does not tell its format, and is found out by the push. */
export function refuseOtherFormat(dir: string, { url, tip }: Remote): void {
  if (tip && formatOfId(tip) !== objectFormat(dir)) throw otherFormat(dir, url);
}

export class PushRejected extends UserError {}

/** The remote takes it only if it still has the tip that was seen, so nothing that arrived since is overwritten. */
export function push(dir: string, { url, ref, tip = "" }: Remote, commit: string): void {
  const options = ["--porcelain", "--no-follow-tags", "--no-signed", "--no-recurse-submodules"];
  const result = gitWithRemote(dir, [
    "push",
    ...options,
    `--force-with-lease=${ref}:${tip}`,
    "--",
    url,
    `${commit}:${ref}`,
  ]);
  // Older versions of git stumble over the first line that such a remote sends.
  if (/hash algorithm|mismatched algorithms|unexpected capabilities\^/.test(result.stderr)) throw otherFormat(dir, url);
  if (!result.ok) throw new PushRejected(`${withoutCredentials(url)} did not take the push (${causeOf(result)})`);
}
