// The commands that a command runs on its behalf: here, in a container, or on another machine.

import { posixLine } from "../text/shell-words.ts";
import { names } from "../text/word-list.ts";
import { hasRole } from "../tools/index.ts";
import { checkKindOf, isCheckingProgram } from "./checks.ts";
import { type Invocation, invocationOf } from "./invocation.ts";
import { commandsRunOnEach, looksAround } from "./look-around.ts";
import { isVerb } from "./meaning.ts";
import { reachOf } from "./reach.ts";
import type { Language } from "./shell/language.ts";
import { programName, type SimpleCommand, skipOptions } from "./shell/simple-command.ts";
import { launchedBy } from "./shell/windows/launchers.ts";
import { isCmdlet } from "./shell/windows/names.ts";
import { isShellOnInput, shellScriptOf } from "./shell/wrappers.ts";

export interface Inner {
  /** As shell source. */
  sources: string[];
  /** Where the outer command tells it. */
  language?: Language;
  /** Where the outer command's own words end. */
  start: number;
  place: "here" | "container" | "another machine";
}

const SSH_VALUED = names("-p -i -l -o -F -J -L -R -D -b -c -E -S -W");
const CONTAINER_VALUED =
  names(`-e --env --env-file -u --user -w --workdir -v --volume --mount -p --publish --name --network
  --platform --entrypoint -c --container -n --namespace --index -a --app`);
/** Options after which many programs take a command line. */
const TAKES_COMMAND = /^(?:--|-c|-C|\/[ck]|-S|-x|--?command|--cmd|--run|--exec|--split-string|exec|run|foreach)$/i;
/** Not in the tables of programs, since rules of their own judge them. */
const JUDGED_APART = names("git jj hg curl wget ssh scp sudo kill pkill killall dd dropdb rd del Remove-Item cmd");

function elsewhere({ program, argv }: Invocation): Inner | undefined {
  const from = (start: number, place: Inner["place"], join = posixLine): Inner => ({
    sources: [join(argv.slice(start))],
    start,
    place,
  });
  const asTyped = (words: string[]): string => words.join(" ");
  if (program === "ssh") return from(skipOptions(argv, 1, SSH_VALUED) + 1, "another machine", asTyped);
  if (/^(?:kubectl|oc|heroku|railway)$/.test(program) && argv.includes("--"))
    return from(argv.indexOf("--") + 1, "another machine");
  const marker = argv.findIndex((word) => /^(?:-c|--command|--)$/.test(word));
  if (program === "nix" && marker > 0) return from(marker + 1, "here");
  if ((program === "vagrant" || (program === "lando" && argv[1] === "ssh")) && marker > 0)
    return from(marker + 1, "container", asTyped);
  if (
    /^(?:sail|ddev|lando)$/.test(program) &&
    /^(?:artisan|test|composer|php|npm|yarn|pint|drush|wp)$/.test(argv[1] ?? "")
  )
    return from(1, "container", (words) => posixLine(words).replace(/^(?:artisan\b|(?=test\b))/, "php artisan "));
  if (program === "ddev" && argv[1] === "exec")
    return from(skipOptions(argv, 2, names("-s --service -d --dir")), "container");
  const verb = argv.findIndex((word) => word === "exec" || word === "run");
  if (verb < 0) return undefined;
  const operand = skipOptions(argv, verb + 1, CONTAINER_VALUED);
  if (/^(?:heroku|railway)$/.test(program)) return from(operand, "another machine", asTyped);
  return /^(?:docker|podman|nerdctl|docker-compose)$/.test(program) ? from(operand + 1, "container") : undefined;
}

/** What `find` selects, as paths with wildcards. */
export function pathsFoundBy(argv: string[]): string[] {
  const roots = argv.slice(
    1,
    argv.findIndex((word) => /^[-(!]/.test(word)),
  );
  const patterns = argv.filter((_, index) => /^-i?name$/.test(argv[index - 1] ?? "")).slice(0, 8);
  const narrows = patterns.length > 0 && !argv.includes("!") && !argv.includes("-not");
  return (roots.length > 0 ? roots.slice(0, 8) : ["."]).flatMap((root) =>
    narrows ? patterns.map((name) => `${root}/${name}`) : root,
  );
}

function sourcesOfKnownWrapper(invocation: Invocation): string[] {
  const { program, argv, runners } = invocation;
  const script = shellScriptOf(argv);
  if (script !== undefined) return [script];
  if (program === "eval") return [argv.slice(1).join(" ")];
  if (program === "trap") return argv.slice(1, 2);
  if (program === "watch" || program === "parallel")
    return [argv.slice(skipOptions(argv, 1, names("-n -j"))).join(" ")];
  if (program === "concurrently" || program === "hyperfine") return argv.slice(1).filter((word) => /^\S+ /.test(word));
  if (/^(?:npm-run-all|run-[sp])$/.test(program))
    return argv.slice(1).flatMap((word) => (word.startsWith("-") ? [] : `npm run ${posixLine([word])}`));
  if (runners.length > 0 && /^(?:sudo|env|timeout|nohup)$/.test(program)) return [posixLine(argv)];
  if (/^(?:env|su)$/.test(program)) {
    const option = argv.findIndex((word) => /^(?:-c|--command|-S|--split-string)$/i.test(word));
    const joined = argv.flatMap((word) => /^(?:-S|--split-string=)(.+)/.exec(word)?.[1] ?? []);
    return option > 0 ? [argv.slice(option + 1).join(" ")] : joined;
  }
  if (program === "find") {
    const [found = "{}", ...others] = pathsFoundBy(argv);
    const each = (word: string): string[] => (word === "{}" ? [found, ...others] : [word]);
    return commandsRunOnEach(invocation).map((inner) => posixLine(inner.flatMap(each)));
  }
  // What `xargs` is fed cannot be seen, so it counts as an unknown operand.
  return commandsRunOnEach(invocation).map((inner) =>
    posixLine(program === "xargs" && inner.length > 0 ? [...inner, "{}"] : inner),
  );
}

/** Whether these words begin with a program. A subcommand such as `install` or `test` may have a program's name. */
export function startsProgram(argv: string[]): boolean {
  const [first = ""] = argv;
  if (
    !/^[\w./]/.test(first) ||
    first === "." ||
    (isVerb(first) && !/^(?:rm|cp|mv|make|bundle|kill|ls|cat)$/.test(first))
  )
    return false;
  if (/^\.\/[\w/-]+(?:\.sh)?$/.test(first) && !first.endsWith("/")) return argv.length > 1 || first.endsWith(".sh");
  if (first.includes("/") || /\.\w+$/.test(first)) return /^\/(?:usr\/)?(?:local\/)?s?bin\/|\.(?:sh|exe)$/.test(first);
  const inner = invocationOf(argv);
  const isListed = JUDGED_APART.has(programName(first)) || /^(?:ls|cat|grep|rg|env)$/.test(first);
  return isListed || inner.runners.length > 0 || reachOf(inner) !== "unknown";
}

/** In `npm test -- kafka-consumer` that word picks tests, although a client might be named so. */
function picksTests(invocation: Invocation, word: string): boolean {
  const [stem = ""] = word.split(/[-_]/);
  const isOnlyNamedSo = /^[\w-]+$/.test(word) && stem !== word && hasRole(stem, "service");
  return isOnlyNamedSo && word === invocation.argv.at(-1) && checkKindOf(invocation) === "test";
}

/** A program that no table knows may run the rest of its line, and a known one what follows `exec`, `-c` and their like. */
function guessed(invocation: Invocation): Inner | undefined {
  const { program, argv, script } = invocation;
  const reach = reachOf(invocation);
  if (looksAround(invocation) || isCmdlet(program) || reach === "files" || isCheckingProgram(program)) return undefined;
  const mayRunRest = (reach === "unknown" && !JUDGED_APART.has(program)) || (reach === "own" && script === argv[0]);
  const start = argv.findIndex((word, index) => {
    const isOffered =
      index > 0 && (mayRunRest || argv.slice(1, index).includes("exec") || TAKES_COMMAND.test(argv[index - 1] ?? ""));
    if (!isOffered || word === script || (program === "git" && /^(?:--|-[cCS])$/.test(argv[index - 1] ?? "")))
      return false;
    if (picksTests(invocation, word)) return false;
    return startsProgram(word.includes(" ") ? word.split(" ") : argv.slice(index));
  });
  if (start < 0) return undefined;
  const source = argv[start]?.includes(" ") ? argv.slice(start).join(" ") : posixLine(argv.slice(start));
  return { sources: [source], start, place: reach === "service" ? "another machine" : "here" };
}

export function innerOf(invocation: Invocation): Inner | undefined {
  const { program, argv } = invocation;
  const launched = launchedBy(argv);
  if (launched) return { sources: [launched.source], language: launched.language, start: 1, place: "here" };
  if (program === "Invoke-Expression")
    return {
      sources: argv.slice(1).filter((word) => !word.startsWith("-")),
      language: "powershell",
      start: 1,
      place: "here",
    };
  const sources = sourcesOfKnownWrapper(invocation);
  if (sources.length > 0) return { sources, start: 1, place: "here" };
  return elsewhere(invocation) ?? guessed(invocation);
}

/** The heredoc that a shell runs as its script, here or on another machine. */
export function shellInputOf(invocation: Invocation, { input }: SimpleCommand): string | undefined {
  if (input === undefined || input === "<script>") return undefined;
  const { program, argv } = invocation;
  if (hasRole(program, "shell")) return isShellOnInput(argv) ? input : undefined;
  const there = elsewhere(invocation)?.sources[0]?.replaceAll("'", "");
  return (there === "" && program === "ssh") || /^(?:sudo )?\S*\b(?:ba|z)?sh(?: -\w+)*$/.test(there ?? "")
    ? input
    : undefined;
}
