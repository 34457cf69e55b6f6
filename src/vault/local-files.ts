// A local file lies in a skill's folder and is no part of the skill: it stays on this machine, and out of git.

import { isUtf8 } from "node:buffer";
import { lstatSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { groupBy } from "../../vault-schema/tally.ts";
import { isVaultPath } from "./fast-import.ts";
import { errorCode } from "./files.ts";
import { DEPENDENCIES, isAmong } from "./skill-files.ts";

export interface LocalFile {
  /** From the skill's folder. That of a whole folder ends in a slash. */
  path: string;
  /** What it is, such as "a binary file". */
  reason: string;
}

/** A larger text is data rather than instructions, and git would keep it for ever. */
const MAX_TEXT_BYTES = 2 * 1024 * 1024;
/** More new files than this, at once and in one folder, were made by a program. */
const MAX_NEW_FILES = 100;
const MANY = `over ${MAX_NEW_FILES} new files`;

/** Credentials are kept in these in any format, also in one that no search for secrets knows. */
const NAMED_AS_SECRET =
  /(?:^|\/)(?:id_(?:rsa|dsa|ecdsa|ed25519)|(?:[^/]*[._-])?(?:credentials?|secrets?|passwords?|token|api[_-]?keys?)(?:\.(?:json|ya?ml|toml|ini|txt|csv))?|[^/]*\.(?:env|pem|key|tfvars|tfstate))$/i;
/** Hidden files are one machine's settings and state, apart from these, which are written to be passed on. */
const HIDDEN = /(?:^|\/)\.(?!(?:gitignore|gitkeep|[^/]*\.(?:example|sample|template))$)[^/]*\/?/;

/** The path up to the end of a match, which is a file or a folder above it. */
function upTo(pattern: RegExp, path: string): string | undefined {
  const match = pattern.exec(path);
  return match ? path.slice(0, match.index + match[0].length) : undefined;
}

export function localByName(path: string): LocalFile | undefined {
  const dependencies = upTo(DEPENDENCIES, path);
  if (dependencies) return { path: dependencies, reason: "a tool's own folder" };
  if (NAMED_AS_SECRET.test(path) && !upTo(HIDDEN, path)?.endsWith("/")) return { path, reason: "it may hold secrets" };
  const hidden = upTo(HIDDEN, path);
  if (hidden) return { path: hidden, reason: "hidden, so it may hold secrets" };
  if (path.endsWith("/")) return { path, reason: "a repository of its own" };
  return isVaultPath(path) && !/[\p{Cc}\ufffd]/u.test(path) ? undefined : { path, reason: "a name that cannot travel" };
}

async function reasonInContent(file: string): Promise<string | undefined> {
  try {
    const stats = lstatSync(file);
    if (!stats.isFile()) return stats.isSymbolicLink() ? "a link" : "not a plain file";
    if (stats.size > MAX_TEXT_BYTES) return "over 2 MB";
    const bytes = readFileSync(file);
    if (!isUtf8(bytes) || bytes.includes(0)) return "a binary file";
    const [secret] = (await import("../redact/find-secrets.ts")).findSecrets(bytes.toString());
    return secret && `a secret in line ${secret.line}`;
  } catch (error) {
    if (!errorCode(error)) throw error;
    return `it cannot be opened: ${errorCode(error)}`;
  }
}

/** The outermost folder above a path that holds none of the skill's own files, or else the path itself. */
function outermost(path: string, own: string[]): string {
  const folders = [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index + 1));
  return folders.find((folder) => !own.some((file) => file.startsWith(folder))) ?? path;
}

function inBulk(paths: string[], own: string[]): LocalFile[] {
  const groups = groupBy(paths, (path) => path.slice(0, path.indexOf("/") + 1));
  const many = [...groups.values()].filter(({ length }) => length > MAX_NEW_FILES).flat();
  return [...new Set(many.map((path) => outermost(path, own)))].map((path) => ({ path, reason: MANY }));
}

interface Candidates {
  /** The files of the folder that are new or changed. */
  paths: string[];
  /** The files that are the skill's own. */
  own: string[];
  /** The local files found last time. A folder or a bulk of files stays local, and any other file is judged anew. */
  known: LocalFile[];
}

export async function findLocalFiles(folder: string, { paths, own, known }: Candidates): Promise<LocalFile[]> {
  const present = new Set(paths);
  const lasting = known.filter(({ path, reason }) =>
    path.endsWith("/") ? paths.some((one) => one.startsWith(path)) : reason === MANY && present.has(path),
  );
  const local = new Map(lasting.map((file) => [file.path, file]));
  const undecided = (): string[] => paths.filter((path) => !isAmong(path, local));
  for (const file of undecided().flatMap((path) => localByName(path) ?? [])) local.set(file.path, file);
  const added = undecided().filter((path) => !own.includes(path));
  for (const file of inBulk(added, own)) local.set(file.path, file);
  for (const path of undecided()) {
    const reason = await reasonInContent(join(folder, path));
    if (reason) local.set(path, { path, reason });
  }
  return [...local.values()].sort((a, b) => (a.path < b.path ? -1 : 1));
}
