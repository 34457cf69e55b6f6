// The messages of the commits that a command line would make.
import { statSync } from "node:fs";
import { resolve } from "node:path";
import { classify } from "../../steps/classify.ts";
import { parseShell } from "../../steps/shell/parse.ts";
import { argvOf, everyCommand, type SimpleCommand } from "../../steps/shell/simple-command.ts";
import { readText } from "../../vault/files.ts";

const MAX_FILE_BYTES = 1024 * 1024;
/** `-m`, `-am`, `-mTEXT`, `--message=TEXT`, and the same for a file. */
const OPTION = /^(?:-[asevnq]*([mF])|--(message|file)(?:=|$))(.*)$/s;
const TRAILER = /^[A-Z][a-z]*(?:-[A-Za-z]+)+: .*$|^(?:Fixes|Closes|Resolves|Refs): .*$/gm;

/** What `cat`, `echo` or `printf` would print. */
function printedBy(command: SimpleCommand): string {
  return (
    command.input ??
    (/^(?:echo|printf|Write-Output|Set-Content)$/.test(command.program) ? argvOf(command).slice(1).join("\n") : "")
  );
}

/** A file that the same command line writes is not there yet. */
function fileText(name: string, commit: SimpleCommand, all: SimpleCommand[], cwd: string): string {
  if (name === "-") return commit.input ?? commit.pipedFrom.map(printedBy).join("\n");
  const writer = all.findLast(({ writes }) => writes.includes(name));
  if (writer) return printedBy(writer);
  const path = resolve(cwd, commit.folder ?? "", name);
  const stats = statSync(path, { throwIfNoEntry: false });
  return stats?.isFile() && stats.size <= MAX_FILE_BYTES ? (readText(path) ?? "") : "";
}

function messageOf(commit: SimpleCommand, all: SimpleCommand[], cwd: string): string[] {
  const argv = argvOf(commit);
  const parts: string[] = [];
  for (let index = argv.indexOf("commit") + 1; index < argv.length && argv[index] !== "--"; index++) {
    const [, short, long, joined] = OPTION.exec(argv[index] ?? "") ?? [];
    if (joined === undefined) continue;
    const value = joined || (argv[++index] ?? "");
    if (short === "F" || long === "file") parts.push(fileText(value, commit, all, cwd));
    else parts.push(/^\$\(cat\s*<</.test(value) ? commit.substitutions.map(printedBy).join("\n") : value);
  }
  return parts;
}

/** Empty when it makes none. Trailers name things, and are left out. */
export function commitMessageIn(commandLine: string, cwd: string): string {
  const all = everyCommand(parseShell(commandLine).commands);
  return all
    .filter((command) => classify(command).path === "git commit")
    .flatMap((commit) => messageOf(commit, all, cwd))
    .join("\n\n")
    .replace(TRAILER, "");
}
