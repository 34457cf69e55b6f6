// Keeps the local files in the vault's skill folders out of git, also when the person runs `git add` themselves.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { EVIDENCE_FILE, SKILL_FILE, WHY_ARCHIVED_FILE } from "../../vault-schema/layout.ts";
import { inspectOwnWorkTree, type WorkTree } from "./edits.ts";
import { readText, writeAtomic } from "./files.ts";
import { excludePattern, git, gitFolder } from "./git.ts";
import { findLocalFiles } from "./local-files.ts";
import { type LocalFolder, localPaths, localRecordPath, readLocalFolders } from "./local-record.ts";
import { type Located, writeJson } from "./machine-state.ts";
import { isAmong, isLitter, pathsOf } from "./skill-files.ts";

const NOTES = [SKILL_FILE, EVIDENCE_FILE, WHY_ARCHIVED_FILE];
const IN_FOLDER = /^((?:skills|archive|drafts)\/[^/]+)\/(.+)$/s;
const [BEGIN, END] = ["# wellworn local files begin\n", "# wellworn local files end\n"];
const IGNORED = "git ignores it";
/** New excludes change what git lists, so it is asked again. A file that keeps being saved must not make that endless. */
const MAX_ROUNDS = 4;

/** By the folder of a skill or draft, the paths inside it, apart from its notes and editors' litter. */
function byFolder(paths: string[]): Map<string, string[]> {
  const folders = new Map<string, string[]>();
  for (const path of paths) {
    const [, folder, inner = ""] = IN_FOLDER.exec(path) ?? [];
    if (!folder || NOTES.includes(inner) || isLitter(inner)) continue;
    if (!folders.has(folder)) folders.set(folder, []);
    folders.get(folder)?.push(inner);
  }
  return folders;
}

async function findLocalFolders({ dir }: Located, tree: WorkTree, before: LocalFolder[]): Promise<LocalFolder[]> {
  // What git held under another folder's name was moved there by hand, and stays in git.
  const moved = new Set([...byFolder(tree.deleted).values()].flat());
  const ignored = byFolder(tree.ignored);
  const found: LocalFolder[] = [];
  for (const [folder, inside] of byFolder([...tree.untracked, ...tree.ignored])) {
    const old = before.find((one) => one.folder === folder);
    const isOfSkill =
      folder.startsWith("skills/") || folder.endsWith(".files") || existsSync(join(dir, folder, SKILL_FILE));
    if (!old && !isOfSkill) continue;
    const known = old?.local.filter(({ reason }) => reason !== IGNORED) ?? [];
    const hidden = pathsOf(known);
    const byRule = new Set(ignored.get(folder)?.filter((path) => !isAmong(path, hidden)));
    const tracked = git(dir, ["ls-files", "-z", "--", `:(literal)${folder}`]).split("\0");
    const own = byFolder(tracked).get(folder) ?? [];
    const paths = inside.filter((path) => !byRule.has(path) && (!moved.has(path) || hidden.has(path)));
    const local = await findLocalFiles(join(dir, folder), { paths, own, known });
    local.push(...[...byRule].map((path) => ({ path, reason: IGNORED })));
    if (local.length > 0) found.push({ folder, owner: old?.owner, local });
  }
  return found;
}

/** Tells whether git will now see other files. */
function writeExcludes({ dir }: Located, folders: LocalFolder[]): boolean {
  const file = join(gitFolder(dir), "info", "exclude");
  const before = readText(file) ?? "";
  const lines = folders.flatMap(({ folder, local }) =>
    local.flatMap(({ path, reason }) => (reason === IGNORED ? [] : `${excludePattern(`${folder}/${path}`)}\n`)),
  );
  const rest = before.replace(new RegExp(`${BEGIN}[^]*?${END}`), "");
  const after = (lines.length > 0 ? BEGIN + lines.join("") + END : "") + rest;
  if (after !== before) writeAtomic(file, after);
  return after !== before;
}

/** For a writer. Returns the work tree, in which no local file counts as an edit. */
export async function hideLocalFiles(vault: Located, under: string[]): Promise<WorkTree> {
  for (let round = 1; ; round++) {
    const [tree, before] = [inspectOwnWorkTree(vault.dir, under), readLocalFolders(vault)];
    const folders = await findLocalFolders(vault, tree, before);
    if (folders.length + before.length > 0) writeJson(localRecordPath(vault), folders);
    if (writeExcludes(vault, folders) && round < MAX_ROUNDS) continue;
    // A `!` in a `.gitignore` overrules the excludes.
    const local = localPaths(vault);
    const untracked = new Set(tree.untracked);
    return { ...tree, edited: tree.edited.filter((path) => !(untracked.has(path) && isAmong(path, local))) };
  }
}
