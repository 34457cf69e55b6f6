// Whether a program is installed. A hook's PATH is often shorter than that of the agent's shell, so the usual places count too.

import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import which from "which";
import { entriesAt, textAt } from "../../hosts/disk.ts";
import { names } from "../../text/word-list.ts";
import { hasRole } from "../../tools/index.ts";
import type { Presence } from "./presence.ts";

const SYSTEM_FOLDERS =
  names(`/usr/local/bin /usr/bin /bin /usr/sbin /opt/homebrew/bin /opt/local/bin /usr/local/go/bin /snap/bin
  /home/linuxbrew/.linuxbrew/bin /run/current-system/sw/bin`);
const HOME_FOLDERS =
  names(`bin .local/bin .cargo/bin go/bin .bun/bin .deno/bin .volta/bin .yarn/bin .npm-global/bin .local/share/pnpm
  Library/pnpm .asdf/shims .local/share/mise/shims .pyenv/shims .rbenv/shims .nix-profile/bin .dotnet/tools .docker/bin .ghcup/bin
  miniconda3/bin anaconda3/bin miniforge3/bin`);
/** Folders with one folder for each version or tool, and where the programs lie in each. */
const VERSIONED = [
  [".nvm/versions/node", "bin"],
  [".local/share/fnm/node-versions", "installation/bin"],
  [".sdkman/candidates", "current/bin"],
];
const PROJECT_FOLDERS = names(
  "node_modules/.bin .venv/bin .venv/Scripts venv/bin vendor/bin bin target/debug target/release",
);

/** With one of these, the project's programs come from an environment that is entered first. */
const ENVIRONMENTS = names("flake.nix shell.nix devbox.json devenv.nix .envrc .devcontainer environment.yml pixi.toml");
/** A program that one of these names comes with the project's dependencies, or is built by it. */
const MANIFESTS =
  names(`package.json pyproject.toml requirements.txt requirements-dev.txt Pipfile Gemfile Cargo.toml composer.json
  mise.toml .mise.toml .tool-versions`);
/** The shell's own, beyond those that any command may use. */
const SHELL_WORDS = names(
  "nvm pushd popd ulimit umask shopt hash history jobs fg bg disown local return shift declare sdk conda",
);

function searchPath(): string[] {
  const home = homedir();
  return [
    ...(process.env.PATH ?? "").split(delimiter).filter(Boolean),
    ...SYSTEM_FOLDERS,
    ...[...HOME_FOLDERS].map((folder) => join(home, folder)),
    ...VERSIONED.flatMap(([folder = "", inner = ""]) =>
      entriesAt(home, folder).map(({ name }) => join(home, folder, name, inner)),
    ),
  ];
}

/** An alias or a function of the person's shell is as good as a program to an agent. */
function isDefinedByShell(name: string): boolean {
  const lines = [".zshrc", ".bashrc", ".bash_aliases"].flatMap((file) => textAt(homedir(), file)?.split("\n") ?? []);
  return lines.some((line) => /^\s*(?:alias +|function +|(?=[\w-]+ *\(\)))([\w-]+)/.exec(line)?.[1] === name);
}

function isProvidedBy(root: string, name: string): boolean {
  if ([...ENVIRONMENTS].some((file) => existsSync(join(root, file)))) return true;
  // The package manager that a project names is still to be installed by the person.
  if (hasRole(name, "installer", "versionControl")) return false;
  const word = name.replace(/-(?:dev|debug|nightly)$/, "");
  return [...MANIFESTS].some((file) =>
    textAt(root, file)
      ?.split(/[^\w-]+/)
      .includes(word),
  );
}

export function hasProgram(name: string, roots: string[]): Presence {
  const folders = [
    ...searchPath(),
    ...roots.flatMap((root) => [...PROJECT_FOLDERS].map((folder) => join(root, folder))),
  ];
  if (which.sync(name, { path: folders.join(delimiter), nothrow: true })) return true;
  return SHELL_WORDS.has(name) || isDefinedByShell(name) || roots.some((root) => isProvidedBy(root, name))
    ? undefined
    : false;
}
