import { isScratch } from "./shell/written-files.ts";

const SOURCE =
  /\.(?:[cm]?[jt]sx?|vue|svelte|astro|py|rb|erb|go|rs|java|kt|scala|cs|fs|php|swift|mm?|c|cc|cpp|h|hpp|exs?|heex|erl|hs|ml|dart|lua|R|jl|nix|zig|clj|css|scss|html|tf|sql)$/;

/** Source files that hold a version or a manifest, and so change as part of a routine. */
const MANIFEST = /(?:^|\/)(?:_*version_*\.\w+|setup\.py|mix\.exs|Package\.swift|conanfile\.py|[\w.-]*\.config\.\w+)$/i;

/** Folders that gain one file, under a new name, with each change. */
const FRAGMENTS =
  /^((?:.*\/)?(?:\.?changesets?|\.changes|changelog\.d|changelogs?|news(?:fragments)?|unreleased|releasenotes|migrations?|migrate|versions|adrs?)\/(?:[a-z]\w*\/)?)[^/]+?(\.\w+)$/i;

export function looksLikePath(value: string): boolean {
  return !/\s|:\/\//.test(value) && /\/|^\.$|\.[a-z]\w{0,9}(?:$|:)|^<more>$/.test(value);
}

export function isOutsideProject(path: string): boolean {
  return /^(?:[/~$<]|\.\.|[A-Za-z]:)/.test(path);
}

export function isTemporary(path: string): boolean {
  return isScratch(path) || /(?:^|\/)\.?(?:tmp|temp|scratch(?:pad)?)\//.test(path);
}

export function isSource(path: string): boolean {
  return SOURCE.test(path) && !MANIFEST.test(path);
}

/** `test_cart.py`, `cart_test.go` or `cart.spec.ts`. */
export function isTestFile(path: string): boolean {
  return /(?:^|\/)(?:test[-_][\w-]+|[\w.-]+[-_.](?:test|spec))\.\w+$/.test(path);
}

export function isProse(path: string): boolean {
  return /\.(?:mdx?|rst|adoc)$/.test(path);
}

/** Nothing for a file that is no part of the project's work. */
export function fileKey(text: string): string | undefined {
  if (isTemporary(text) || /^~\/\.\w/.test(text)) return undefined;
  return `file:${text.replace(FRAGMENTS, "$1<name>$2")}`;
}

/** Such as `.changeset/<name>.md`, which stands for the file that each run adds. */
export function isNewFilePattern(text: string): boolean {
  return /^\S*\/<name>\.\w+$/.test(text) && FRAGMENTS.test(text);
}

export function isFileKey(key: string): boolean {
  return key.startsWith("file:");
}

export function pathOfKey(key: string): string {
  return key.slice("file:".length);
}

export function holdsVersion(path: string): boolean {
  return /(?:^|\/)(?:package\.json|Cargo\.toml|pyproject\.toml|setup\.(?:py|cfg)|mix\.exs|pom\.xml|gradle\.properties|Chart\.yaml|pubspec\.yaml|[\w.]+\.(?:gemspec|podspec|csproj|props)|_*version_*(?:\.\w+)?)$/i.test(
    path,
  );
}

/** A changeset or the like, which is written at any time in a task and not as a step of making something else. */
export function isChangeNote(key: string): boolean {
  return key.includes("<name>") && !/migrat|versions/i.test(key);
}
