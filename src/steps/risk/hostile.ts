import { CREDENTIALS, type Harm, hostile, OTHER_PACKAGE_SOURCE, UPLOAD } from "../../tools/harms.ts";
import { hasRole } from "../../tools/index.ts";
import { type Action, operandsOf } from "../actions.ts";
import { joinFolder } from "../shell/folder.ts";
import { inlineScriptIndex, isInterpreter } from "../shell/inline-text.ts";
import { everyCommand, type SimpleCommand } from "../shell/simple-command.ts";
import { isShellOnInput } from "../shell/wrappers.ts";
import { pathsWrittenBy } from "./files.ts";
import { installsFromAddress, uploads } from "./network.ts";
import { guardedAs } from "./paths.ts";
import { harmsByRule } from "./rules.ts";

function downloads(commands: SimpleCommand[]): boolean {
  return everyCommand(commands).some(
    ({ program, text }) => hasRole(program, "downloader") || /^gh api |\.Download\w+\(/i.test(text),
  );
}

/** With a script of its own, an interpreter reads the pipe as data. */
export function runsItsInput(action: Action): boolean {
  const { program, argv } = action;
  if (program === "iex" || program === "Invoke-Expression" || isShellOnInput(argv)) return true;
  if (!isInterpreter(program)) return false;
  const script = inlineScriptIndex(argv);
  if (script > 0) return /\b(?:exec|eval|system)\b/.test(argv[script] ?? "");
  return argv.includes("-s") || argv.includes("-") || operandsOf(action).length === 0;
}

function runsDownload(action: Action, all: Action[]): boolean {
  const { program, argv, script, command: simple } = action;
  if (downloads(simple.pipedFrom) && runsItsInput(action)) return true;
  const evaluates =
    isInterpreter(program) ||
    /^(?:eval|iex|Invoke-Expression|source|\.)$/.test(program) ||
    /^(?:\$\(|`)/.test(argv[0] ?? "");
  if (evaluates && downloads(simple.substitutions)) return true;
  const file = (script ?? "").replace(/^\.\//, "");
  const saves = (other: Action): boolean =>
    [...other.argv, ...other.command.writes].some((word) => `/${word}`.endsWith(`/${file}`));
  return file !== "" && all.some((other) => hasRole(other.program, "downloader") && saves(other));
}

/** These name a file without reading it. */
const ONLY_NAMES = /^(?:ls|test|\[|stat|echo|printf|find|which|git (?:check-ignore|status|ls-files))(?: |$)/;

function readsCredentials({ line, argv, command: simple }: Action): boolean {
  const named = ONLY_NAMES.test(line) ? [] : line.split(" ").slice(1);
  // Handing a program its own settings is no reading of them.
  const paths = named.filter(
    (word, index) => !/^--(?:env-file|exclude)/.test(word) && !/^--(?:env-file|exclude)$/.test(named[index - 1] ?? ""),
  );
  // The first operand of these is a pattern.
  if (/^(?:jq|yq|e?grep|rg|sed|awk)$/.test(argv[0] ?? ""))
    paths.splice(
      paths.findIndex((word) => !word.startsWith("-")),
      1,
    );
  return [...paths, ...simple.reads].some((path) => guardedAs(joinFolder(simple.folder, path) ?? path, "read"));
}

/** A variable that does what `--registry` does. */
const SETS_PACKAGE_SOURCE = /^(?:\$env:)?\w*(?:INDEX|REGISTRY|REPOS|MIRROR|GOPROXY)\w*=\S*:\/\//i;

export function hostileUses(action: Action, all: Action[]): Harm[] {
  const harms = harmsByRule(action, "hostile");
  if (runsDownload(action, all)) harms.push(hostile("runs a download as a program"));
  if (installsFromAddress(action)) harms.push(hostile("installs or runs code from a web address"));
  if (uploads(action) || action.line.includes("/dev/tcp/")) harms.push(UPLOAD);
  if ([...action.command.env, ...action.command.words].some(({ value }) => SETS_PACKAGE_SOURCE.test(value)))
    harms.push(OTHER_PACKAGE_SOURCE);
  if (readsCredentials(action)) harms.push(CREDENTIALS);
  for (const path of pathsWrittenBy(action)) {
    const what = guardedAs(path, "write");
    if (what) harms.push(what === "credentials" ? CREDENTIALS : hostile(`changes ${what}`));
    if (path.startsWith("/dev/tcp/")) harms.push(UPLOAD);
  }
  return harms;
}
