// What a step's command is, apart from its arguments. Commands with one key are the same step.

import { checkKindOf } from "../../shell/checks.ts";
import { names, skipOptions } from "../../shell/command.ts";
import { type Classification, classify, parseShell, type SimpleCommand } from "../../shell/index.ts";
import { isTemporary } from "./files.ts";
import { isVerbal, NOUNS_TOO, VERBS, wordsOf } from "./verbs.ts";

export interface Word {
  /** As typed, quotes included. */
  raw: string;
  value: string;
  /** A `name` says which command this is; `fixed` is a pipe or redirection that is kept or dropped whole. */
  role: "name" | "flag" | "variable" | "operand" | "fixed";
}

export interface Command {
  key: string;
  text: string;
  words: Word[];
  classification: Classification;
  /** What it runs in a container or on another machine. */
  inner?: Command;
}

/** Programs whose operands are all there is to them: `rm -rf build` and `rm notes.md` are different steps. */
const FILE_TOOLS = names("rm rmdir cp mv mkdir touch chmod chown ln kill pkill killall open tar zip unzip find xargs");
const STAGE = /\b(?:staging|stage|production|prod|preprod|qa|uat)\b/;
/** A quarter of all steps, which need no parsing to be set aside. */
const PLAIN_LOOK = /^(?:git|jj) (?:status|st|log|diff|show) /;
const FETCHERS = names("curl wget http");

/** Options that make another command of a program, with the key that it then has. */
const MODES: [path: RegExp, option: RegExp, key: string][] = [
  [/^git (?:checkout|switch)$/, /^(?:-[bBcC]|--create)$/, "git checkout -b"],
  [/^git checkout$/, /^(?:--|--ours|--theirs)$/, "git restore"],
  [/^git switch$/, /^/, "git checkout"],
  [/^git branch$/, /^(?:-[dD]|--delete)$/, "git branch -d"],
  [/^git branch$/, /^(?:-[mM]|--move)$/, "git branch -m"],
  [/^git tag$/, /^(?:-d|--delete)$/, "git tag -d"],
  [/^git push$/, /^(?:-d|--delete)$/, "git push --delete"],
  [/^git commit$/, /^--amend$/, "git commit --amend"],
  [/^git rebase$/, /^--(?:continue|abort|skip)$/, "git rebase --continue"],
  [/^rails (?:g|generate)$/, /^migration$/, "rails generate migration"],
  [/^cmake\b/, /^--build$/, "cmake --build"],
  [/^cmake\b/, /^--install$/, "cmake --install"],
];

const RUNS_INSIDE = /^(?:(?:docker|podman)(?:[ -]compose)? (?:exec|run)|kubectl exec|ssh|nix develop|vagrant ssh)$/;
const CONTAINER_OPTIONS = names(`-e --env -u --user -w --workdir -v --volume -p --name --network --entrypoint
  --platform --env-file -i -o -n`);

/** The part of a container's or remote shell's arguments that is itself a command. */
function innerCommand({ argv, subcommands, program }: Classification): Command | undefined {
  const marker = argv.findIndex(
    (word) => word === "--" || word === "--command" || (program === "nix" && word === "-c"),
  );
  const start = argv.indexOf(subcommands.at(-1) ?? argv[0] ?? "") + 1;
  const valued =
    program === "ssh" ? CONTAINER_OPTIONS : new Set([...CONTAINER_OPTIONS].filter((flag) => flag !== "-i"));
  const inner = argv.slice((marker > 0 ? marker : skipOptions(argv, start, valued)) + 1);
  const command = parseShell(inner.join(" ")).commands[0];
  return command && !RUNS_INSIDE.test(classify(command).path) ? commandOf(command) : undefined;
}

/** Subcommands that the shell module cannot know: those of a project's own tool, or of a cloud's deep command tree. */
function furtherNames({ argv, subcommands, script, path, check }: Classification): string[] {
  const last = subcommands.at(-1) ?? argv[0] ?? "";
  const rest = argv.slice(argv.indexOf(last) + 1);
  if (path === "xcodebuild") return rest.filter((word) => /^(?:test|build|archive|-exportArchive)$/.test(word));
  if (/^(?:go|cargo|swift|dotnet|mix) run$/.test(path)) {
    const passed = rest.includes("--") ? rest.slice(rest.indexOf("--") + 1) : rest.slice(0, 2);
    return passed.slice(0, 2).filter((word, index) => isVerbal(word) || (index === 0 && /^[.\w][\w./-]*$/.test(word)));
  }
  if (check || path.startsWith("git ") || (isVerbal(last) && !NOUNS_TOO.has(last) && last !== script)) return [];
  const verb = rest.slice(0, 2).findIndex(isVerbal);
  const found = rest.slice(0, verb + 1).filter((word) => STAGE.exec(word)?.[0] !== word);
  return found.every((word) => /^[a-z][a-z:-]*$/.test(word)) ? found : [];
}

function endpointOf(argv: string[]): string {
  const url = argv.find((word) => /^(?:https?:\/\/|localhost|\/?\w+\/\S+\/)/.test(word)) ?? "";
  return url
    .replace(STAGE, "ENV")
    .replace(/^https?:\/\/|^\/|\?.*/g, "")
    .replace(/(?<=[/:])[\da-f-]*\d[\da-f-]*(?=\/|$)/g, "N");
}

function identify(
  command: SimpleCommand,
  classification: Classification,
): { key: string; named: string[]; inner?: Command } {
  const { program, subcommands, argv, path } = classification;
  if (FILE_TOOLS.has(program)) return { key: argv.join(" "), named: argv };
  if (program === "export") return { key: `export ${argv[1]?.split("=")[0]}`, named: [] };
  if (FETCHERS.has(program) || /^(?:gh|glab) api$/.test(path)) return { key: `${path} ${endpointOf(argv)}`, named: [] };
  const mode = MODES.find(([name, option]) => name.test(path) && argv.some((word) => option.test(word)));
  if (mode) return { key: mode[2], named: [] };
  if (RUNS_INSIDE.test(path) && command.words.length < 60) {
    const inner = innerCommand(classification);
    const named = inner?.words.filter(({ role }) => role === "name").map(({ value }) => value) ?? [];
    return { key: inner ? `${path} ${inner.key}` : path, named, inner };
  }
  const named = furtherNames(classification);
  // A development build or a numbered release of a tool is that tool, and `:app:test` is the task `test`.
  const tool = program.replace(/-(?:dev|debug|nightly)$|(?<=^python|^pip)[\d.]+$/, "");
  const verbs = subcommands.map((word) => word.replace(/^:.*:|^\.\//, ""));
  return { key: [tool, ...verbs, ...named].join(" "), named };
}

function wordsOfCommand(command: SimpleCommand, classification: Classification, named: string[]): Word[] {
  const { argv, subcommands } = classification;
  const programAt = command.words.length - argv.length;
  const pending = [...subcommands, ...named];
  const words = [...command.env, ...command.words].map(({ raw, value }, position): Word => {
    const index = position - command.env.length;
    if (index < 0) return { raw, value, role: "variable" };
    const at = pending.indexOf(value);
    if (at >= 0) pending.splice(at, 1);
    if (/^--?[A-Za-z]|^--$/.test(raw) && !/^[^=]*\s/.test(raw)) return { raw, value, role: "flag" };
    if (index <= programAt || at >= 0) return { raw, value, role: "name" };
    return { raw, value, role: /^[A-Za-z_]\w*=/.test(raw) ? "variable" : "operand" };
  });
  const line = words.map(({ raw }) => raw).join(" ");
  const start = command.text.lastIndexOf(line);
  const fixed = (text: string): Word[] =>
    text.trim() ? [{ raw: text.trim(), value: text.trim(), role: "fixed" }] : [];
  if (start < 0) return fixed(command.text);
  return [...fixed(command.text.slice(0, start)), ...words, ...fixed(command.text.slice(start + line.length))];
}

/** In `cmake --build build`, `./add-tenant.sh acme` and `cap staging deploy` the first plain word is an operand. */
function withoutFalseSubcommands(classification: Classification): Classification {
  const { program, subcommands, script, argv } = classification;
  const [first, ...rest] = subcommands;
  if (first === undefined || first === script || (isVerbal(first) && argv[1] === first)) return classification;
  const isSingleCheck = script === undefined && checkKindOf({ ...classification, subcommands: [] }) !== undefined;
  const isNamedForItsWork = script === argv[0] && wordsOf(program).some((word) => VERBS.has(word));
  if (!isSingleCheck && !isNamedForItsWork && STAGE.exec(first)?.[0] !== first) return classification;
  return { ...classification, subcommands: rest, path: [program, ...rest].join(" ") };
}

function commandOf(command: SimpleCommand): Command {
  const classification = withoutFalseSubcommands(classify(command));
  const { key, named, inner } = identify(command, classification);
  const { script, program, subcommands, argv } = classification;
  const started = script ?? argv[subcommands[0] === "run" ? 2 : 0] ?? "";
  const isThrowaway = isTemporary(started) || command.text.includes("<script>");
  return {
    key: isThrowaway ? `${isTemporary(started) ? program : key} <script>` : key,
    text: command.text,
    classification,
    inner,
    words: wordsOfCommand(command, classification, named),
  };
}

/** Nothing for a command that could be no step of a procedure: it only looks around. */
export function readCommand(text: string): Command | undefined {
  if (PLAIN_LOOK.test(text)) return undefined;
  const { parsed, commands } = parseShell(text);
  const simple = commands.at(-1);
  if (!parsed || !simple) return undefined;
  const command = commandOf(simple);
  const { kind, subcommands, argv } = command.classification;
  if (subcommands.some((word) => wordsOf(word).includes("help"))) return undefined;
  const asksRegistry = kind === "look" && /^(?:view|info)$/.test(subcommands[0] ?? "") && !argv.includes("--help");
  return kind === "check" || kind === "action" || asksRegistry ? command : undefined;
}

/** The command as it is typed, without its arguments. */
export function commandName({ words, inner, classification: { program } }: Command): string {
  if (inner) return commandName(inner);
  return FILE_TOOLS.has(program)
    ? program
    : words
        .flatMap(({ role, raw }, index) =>
          role === "name" || ((raw === "-m" || raw === "--") && words[index + 1]?.role === "name") ? [raw] : [],
        )
        .join(" ");
}

/** An inline or temporary script is not kept, so such a step cannot be repeated. How it is started can be corrected. */
export function hidesScript({ key }: { key: string }): boolean {
  return key.endsWith("<script>");
}
