// What one command needs of the project that it runs in.
import { posix } from "node:path";
import type { ProjectNeed } from "../../agents/surroundings/presence.ts";
import { argvOf, type Classification, type SimpleCommand } from "../../steps/index.ts";
import { names } from "../../text/word-list.ts";

/** Sources and settings. Files of other kinds are more often what a command makes than what it reads. */
const FILE_NAME =
  /(?:^|\/)(?:[\w.@-]*\w\.(?:[cm]?[jt]sx?|py|rb|go|rs|exs?|java|kt|swift|php|sh|sql|md|toml|ya?ml|json|ini|cfg|gradle|proto|prisma|tf)|requirements[\w-]*\.txt|Makefile|Dockerfile|Gemfile|go\.mod)$/;
const STAND_IN =
  /(?:^|\/)(?:path\/to|your[-_]|my[-_]|foo\b|example\b|[A-Z]{1,3}\/)|^[\w-]+\.(?:com|org|io|dev|net|in)\/|\.\.|YYYY|NNN|XXX/;

/** Their operands are refs, images, remote paths, patterns or files that need not be there. */
const NO_PATHS =
  names(`git jj hg gh glab curl wget ssh scp rsync rm rmdir mkdir touch mv ln echo printf test [ ls find grep rg sed awk jq
  tee aws az gcloud gsutil docker podman docker-compose kubectl helm tar zip unzip pkill open export`);
const TAKES_INPUT = /^(?:-f|--file|--config|--values|-r|--requirement)$/;
const READS_FILE_OPTION = names("docker podman docker-compose kubectl helm pip pip3 uv");
const TAKES_OUTPUT =
  /^(?:-[oO]|-\w*(?:out|profile)\w*|--[\w-]*(?:out|dest|target|report|log|cache|save|write|export|exclude|ignore|filter|grep|name|branch|tag)[\w-]*)$/i;
const NAMES_NEW_THINGS = /^(?:i|install|add|remove|uninstall|get|view|info|new|init|create|generate|g|update|upgrade)$/;
const MAKES_OPERANDS = /^(?:mkdir|touch|cp|mv|ln|git (?:clone|worktree|init)|gh repo clone|\S+ (?:new|init|create))\b/;

const PICKS_PACKAGE =
  /^(?:--filter|-F|-r|--recursive|-w|-ws|--workspaces?|--workspace-root|workspaces?|--prefix|--cwd|--dir|-C)(?:=|$)/;
/** The task lies in a file that is named on the command line, or need not be there. */
const LOOKS_ELSEWHERE =
  /^(?:-f|--file|--makefile|--justfile|--taskfile|-t|-d|--directory|--working-dir|--if-present|-g|--global)(?:=|$)/;

/** From the folder where the command runs, with nothing to expand or fill in. */
export function isPlainPath(text: string): boolean {
  return /^(?:\.\/)?[\w.][\w.@-]*(?:\/[\w.@-]+)*\/?$/.test(text) && !STAND_IN.test(text);
}

/** `Node.js` and `Next.js` are no files. */
export function isFileName(text: string): boolean {
  return FILE_NAME.test(text) && !/^[A-Z]\w+\.js$/.test(text);
}

export function pathsMadeBy(command: SimpleCommand): string[] {
  const argv = argvOf(command);
  const makesAll = MAKES_OPERANDS.test(argv.join(" "));
  const made = argv.filter((_, index) => index > 0 && (makesAll || TAKES_OUTPUT.test(argv[index - 1] ?? "")));
  const cloned = argv.includes("clone") ? argv.map((word) => posix.basename(word, ".git")) : [];
  return [...command.writes, ...made, ...cloned].filter((path) => isPlainPath(path) && !/^\.\/?$/.test(path));
}

function operandPaths({ program, path, argv, subcommands, script }: Classification): string[] {
  const takesPaths =
    path === "git add" || !(NO_PATHS.has(program) || subcommands.some((word) => NAMES_NEW_THINGS.test(word)));
  return argv.filter((word, index) => {
    const option = argv[index - 1] ?? "";
    if (index === 0 || word === script || !isPlainPath(word)) return false;
    if (!takesPaths) return READS_FILE_OPTION.has(program) && TAKES_INPUT.test(option) && isFileName(word);
    return !TAKES_OUTPUT.test(option) && (isFileName(word) || /^\.\/\w|\w\/$/.test(word));
  });
}

function targetOf({ program, script, argv, runners }: Classification, folders: string[]): ProjectNeed[] {
  const [first = ""] = argv;
  if (first.includes("/"))
    return isPlainPath(first) && runners.length === 0 ? [{ kind: "script", name: first, folders }] : [];
  if (script === undefined || (script === first && runners.length === 0)) return [];
  if (script.includes("/") || isFileName(script)) {
    // `go run example.com/tool` names a module.
    const isLocal = isPlainPath(script) && (program !== "go" || script.startsWith("./"));
    return isLocal && !argv.some((word) => PICKS_PACKAGE.test(word)) ? [{ kind: "script", name: script, folders }] : [];
  }
  const own = argv.includes("--") ? argv.slice(0, argv.indexOf("--")) : argv;
  if (!/^[\w:.-]+$/.test(script) || own.some((word) => LOOKS_ELSEWHERE.test(word))) return [];
  if (program.endsWith("make") && own.some((word) => word.startsWith("-C"))) return [];
  // Without `run`, the word may be one of the program's own commands.
  if (
    program === "npm" &&
    !/^(?:run|run-script|test)$/.test(own.find((word, index) => index > 0 && !word.startsWith("-")) ?? "")
  )
    return [];
  if (program === "bun" && !own.includes("run") && /^(?:test|build|repl)$/.test(script)) return [];
  return [
    { kind: "task", runner: program, name: script, folders, anyPackage: own.some((word) => PICKS_PACKAGE.test(word)) },
  ];
}

export function needsOfCommand(command: Classification, folders: string[]): ProjectNeed[] {
  const movesAway = command.argv.some((word) => PICKS_PACKAGE.test(word) && word !== "-r");
  const paths = movesAway ? [] : operandPaths(command);
  return [...targetOf(command, folders), ...paths.map((name): ProjectNeed => ({ kind: "path", name, folders }))];
}
