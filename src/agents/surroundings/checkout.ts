// Looks for what a skill names in one checkout of a project. It only reads.
import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import picomatch from "picomatch";
import { entriesAt, textAt } from "../../hosts/disk.ts";
import { taskFileOf } from "../../steps/task-files.ts";
import type { Presence, ProjectNeed } from "./presence.ts";
import { hasTaskIn, TASK_FOLDERS } from "./tasks.ts";

/** What a build or an install makes is absent from a fresh clone, and no sign of a stale skill. */
const GENERATED =
  /(?:^|\/)(?:\.git|node_modules|vendor|target|dist|_?build|out|coverage|deps|\.?venv|\.?te?mp|\.cache|\.next|\.env[\w.]*)(?:\/|$)/;
const MOST_FILES = 30_000;

interface Checkout {
  root: string;
  isGenerated: (path: string) => boolean;
  /** Undefined for a tree too large to list. */
  files: () => string[] | undefined;
}

function ignoredBy(root: string, folder: string): (path: string) => boolean {
  const lines = (textAt(root, folder, ".gitignore") ?? "").split("\n").map((line) => line.trim().replace(/\/$/, ""));
  const globs = lines
    .filter((line) => /^[^#!]/.test(line))
    .map((line) => posix.join(folder, line.includes("/") ? line : `**/${line}`).replace(/^\//, ""))
    .filter(Boolean);
  return picomatch([...globs, ...globs.map((glob) => `${glob}/**`)], { dot: true });
}

/** The folder itself and those above it, up to the root, which is "". */
function upFrom(folder: string): string[] {
  const parts = folder.split("/").filter((part) => part !== "" && part !== ".");
  return [...parts.map((_, index) => parts.slice(0, parts.length - index).join("/")), ""];
}

function listTree(root: string, isSkipped: (path: string) => boolean): string[] | undefined {
  const [files, folders] = [[] as string[], [""]];
  for (const folder of folders) {
    const entries = entriesAt(root, folder);
    // A worktree or a clone inside the project is another checkout.
    if (folder !== "" && entries.some(({ name }) => name === ".git")) continue;
    for (const entry of entries) {
      const path = posix.join(folder, entry.name);
      if (!entry.isDirectory()) files.push(path);
      else if (!isSkipped(path)) folders.push(path);
    }
    if (files.length + folders.length > MOST_FILES) return undefined;
  }
  return files;
}

function hasPath({ root, isGenerated, files }: Checkout, need: ProjectNeed): Presence {
  const paths = need.folders.map((folder) => posix.join(folder, need.name));
  // Node finds `scripts/build` as `scripts/build.js`.
  if (paths.some((path) => existsSync(join(root, path)) || existsSync(join(root, `${path}.js`)))) return true;
  if (paths.some(isGenerated)) return undefined;
  // A submodule that is not checked out is an empty folder.
  const isHollow = (folder: string): boolean => textAt(root, ".gitmodules")?.includes(`path = ${folder}\n`) === true;
  if (paths.flatMap(upFrom).some(isHollow)) return undefined;
  if (need.kind !== "path" || !need.inProse) return false;
  return files()?.some((file) => file.endsWith(`/${posix.normalize(need.name)}`));
}

function hasTask({ root, files }: Checkout, need: Extract<ProjectNeed, { kind: "task" }>): Presence {
  const runner = taskFileOf(need.runner);
  if (!runner) return undefined;
  const { name, folders } = need;
  const elsewhere = runner.files.includes("package.json")
    ? ["node_modules/.bin"]
    : need.runner === "mise"
      ? TASK_FOLDERS
      : [];
  const places = folders.flatMap(upFrom);
  const isFile = (place: string): boolean =>
    elsewhere.some((folder) =>
      ["", ".sh"].some((ending) => existsSync(join(root, place, folder, name.replaceAll(":", "/") + ending))),
    );
  if (need.runner !== "npm" && places.some(isFile)) return true;

  const nearest = (folder: string): string[] =>
    upFrom(folder)
      .flatMap((place) => runner.files.map((file) => posix.join(place, file)))
      .filter((path) => existsSync(join(root, path)))
      .slice(0, need.runner === "mise" ? undefined : 1);
  const everywhere = (): string[] | undefined => files()?.filter((path) => runner.files.includes(posix.basename(path)));
  // Yarn runs a script with a colon in its name from any package.
  const manifests =
    need.anyPackage || (need.runner === "yarn" && name.includes(":")) ? everywhere() : folders.flatMap(nearest);
  // With no file of the runner's at all, it may be generated, or lie where we do not look.
  if (!manifests?.length) return undefined;
  const answers = manifests.map((path) => hasTaskIn(need.runner, runner, textAt(root, path) ?? "", name));
  return answers.includes(true) || (answers.includes(undefined) ? undefined : false);
}

export function inspectCheckout(root: string): (need: ProjectNeed) => Presence {
  let listed: { files: string[] | undefined } | undefined;
  const checkout: Checkout = {
    root,
    isGenerated: (path) =>
      GENERATED.test(path) ||
      upFrom(posix.dirname(path)).some((folder) => ignoredBy(root, folder)(path.replace(/\/$/, ""))),
    files() {
      const isIgnored = ignoredBy(root, "");
      listed ??= { files: listTree(root, (path) => GENERATED.test(path) || isIgnored(path)) };
      return listed.files;
    },
  };
  return (need) => (need.kind === "task" ? hasTask(checkout, need) : hasPath(checkout, need));
}

/** A removed worktree leaves a folder with an agent's or an editor's hidden files in it. */
export function isCheckout(folder: string): boolean {
  return entriesAt(folder).some(({ name }) => name === ".git" || !(name.startsWith(".") || GENERATED.test(name)));
}
