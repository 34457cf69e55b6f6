import { plainPath } from "../../text/paths.ts";

const MAX_URL_LENGTH = 500;
const URL_FORM = /^(?:https?|ssh|git|git\+ssh):\/\/(?:[^/]*@)?([\w.-]+)(?::\d+)?\/+(.+)$/;
const SCP_FORM = /^(?:[^@/\s]+@)?([\w.-]{2,}):(?!\/\/)\/?(.+)$/;

/** `host/owner/name`, however the URL was spelt and without its credentials. Undefined for a local path. */
export function remoteName(url: string): string | undefined {
  if (url.length > MAX_URL_LENGTH) return undefined;
  const [, host, path] = URL_FORM.exec(url) ?? SCP_FORM.exec(url) ?? [];
  if (!host || !path || !/^[\p{L}\p{M}\p{N}_.~%/-]+$/u.test(path)) return undefined;
  return `${host}/${path.replace(/(?:\.git)?\/*$/, "")}`.toLowerCase().normalize();
}

/** An origin on disk, named by its absolute path without `.git`. */
export function remotePath(url: string): string | undefined {
  const path = plainPath(url).replace(/\/?\.git$/, "");
  return url.length <= MAX_URL_LENGTH && !isAddress(path) ? path : undefined;
}

/** False for an origin on disk. */
export function isAddress(remote: string): boolean {
  return !/^(?:[~/]|[a-z]:\/)/i.test(remote);
}

/**
 * What push and fetch print, the new address of a moved repository, and what `git remote -v` lists. Git translates
 * "From", so in other languages the list of updated refs below it tells the line.
 */
const PRINTED =
  /^(?:To|From|\p{L}{1,12}(?= \S+\r?\n .* -> )) (\S+)\s*$|repository moved\..*\n(?:remote:)? +(\S+)|^origin\s+(\S+)/gmu;

/** Whether a command's output names `origin`. Another remote may be a template, a dependency or a mirror. */
export function talksToOrigin(argv: string[]): boolean {
  const [program, verb, remote = "origin"] = argv.filter((word) => !word.startsWith("-"));
  if (program !== "git" || argv.some((word) => /^--(?:all|multiple|recurse|git-dir)/.test(word))) return false;
  return /^(?:push|pull|fetch|remote)$/.test(verb ?? "") && remote === "origin";
}

/** The repository's address, and before it the new one if it has moved. */
export function remotesIn(output: string): string[] {
  const found = [...output.matchAll(PRINTED)];
  const moved = found.flatMap((match) => remoteName(match[2] ?? "") ?? []);
  const named = new Set(
    found.map((match) => match[1] ?? match[3] ?? "").flatMap((url) => remoteName(url) ?? remotePath(url) ?? []),
  );
  // Submodules are fetched too, and nothing tells which address is whose.
  return named.size === 1 ? [...new Set([...moved.slice(0, 1), ...named])] : [];
}
